format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
state:
  cash: {per: player}
  pot: 0..99
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: cash[player] > 3
#> column 17, unknown-name: No particular `player` is at hand here; `mover` is whoever makes the move. To ask about each, add `for player in players`.
