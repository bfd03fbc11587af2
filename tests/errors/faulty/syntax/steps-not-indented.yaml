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
      do: |
        if cell == b2:
        again()
#> column 9, indent: The steps that belong to `if` should be indented under it.
#> try:           again()
    full:
      text: A full board is a draw.
      end: not any(empty)
