format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
phases: [placing, moving]
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
      phase: placng
#> column 14, unknown-name: There is no phase called `placng`. Did you mean `placing`?
#> try:       phase: placing
    full:
      text: A full board is a draw.
      end: not any(empty)
