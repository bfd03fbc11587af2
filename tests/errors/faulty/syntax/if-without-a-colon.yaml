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
        if cell == b2
#> column 20, syntax: This line needs a colon at its end.
#> try:         if cell == b2:
          again()
    full:
      text: A full board is a draw.
      end: not any(empty)
