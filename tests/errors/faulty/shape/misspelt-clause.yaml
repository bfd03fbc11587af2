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
      requires: cell != b2
#> column 7, unknown-key: The rule `marking` has no key `requires`. Did you mean `require`?
#> try:       require: cell != b2
    full:
      text: A full board is a draw.
      end: not any(empty)
