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
      do: put(mover.mark, cell)
      notation: "{cell}
#> column 17, yaml: This quote is never closed. End it with `"`.
#> try:       notation: "{cell}"
    full:
      text: A full board is a draw.
      end: not any(empty)
