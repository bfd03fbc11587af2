format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: !any(empty) && count(mine) = 5.
#> column 12, syntax: `!` is written `not`.
#> try:       end: not any(empty) and count(mine) == 5
