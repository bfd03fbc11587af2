format: 1
players: [x, o
#> column 10, yaml: This `[` is never closed. End it with `]`.
#> try: players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move:place(cell in empty)
#> column 11, yaml: Put a space after this colon.
#> try:       move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
     end: not any(empty)
#> column 6, indent: This line does not line up with those above it.
#> try:       end: not any(empty)
