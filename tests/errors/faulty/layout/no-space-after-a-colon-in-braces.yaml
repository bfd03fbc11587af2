format: 1
players: [x, o]
board: {grid:3x3}
#> column 13, yaml: Put a space after this colon.
#> try: board: {grid: 3x3}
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
      end: not any(empty)
