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
      do: put(mover.mark, B2)
#> column 27, unknown-name: There is no cell called `B2`. Did you mean `b2`?
#> try:       do: put(mover.mark, b2)
    full:
      text: A full board is a draw.
      end: not any(empty)
