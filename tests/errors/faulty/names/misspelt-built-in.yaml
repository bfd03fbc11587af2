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
      do: putt(mover.mark, cell)
#> column 11, unknown-name: There is no definition or built-in called `putt`. Did you mean `put`?
#> try:       do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
