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
      do: pot = random(1, 6)
#> column 17, unknown-name: Luck picks with `roll`, as in `let face = roll(1..6)` under `do`.
    full:
      text: A full board is a draw.
      end: not any(empty)
