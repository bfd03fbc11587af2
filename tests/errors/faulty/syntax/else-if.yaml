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
        else if cell == a1:
#> column 9, syntax: `else if` is written `elif`.
#> try:         elif cell == a1:
          again()
    full:
      text: A full board is a draw.
      end: not any(empty)
