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
        for n in range(3):
#> column 18, unknown-name: A range is written `1..n`, and includes both ends.
#> try:         for n in 1..3:
          again()
    full:
      text: A full board is a draw.
      end: not any(empty)
