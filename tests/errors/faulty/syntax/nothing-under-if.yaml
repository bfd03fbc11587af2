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
        again()
        if cell == b2:
#> column 9, syntax: No steps follow this. Indent them under it.
    full:
      text: A full board is a draw.
      end: not any(empty)
