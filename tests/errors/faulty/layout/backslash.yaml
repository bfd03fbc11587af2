format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      text: "Mark a cell, as in \d."
#> column 33, yaml: Between double quotes, a backslash is written twice.
#> try:       text: "Mark a cell, as in \\d."
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
