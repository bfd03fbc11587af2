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
      - do: put(mover.mark, cell)
#> column 7, yaml: The lines above this one are not a list, so it takes no `-`.
#> try:       do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
