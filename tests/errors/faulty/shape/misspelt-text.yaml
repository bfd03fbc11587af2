format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      txet: Mark an empty cell.
#> column 7, unknown-key: The rule `marking` has no key `txet`. Did you mean `text`?
#> try:       text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
