format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
define:
  near(cell): adjacnet(cell)
#> column 15, unknown-name: There is no definition or built-in called `adjacnet`. Did you mean `adjacent`?
#> try:   near(cell): adjacent(cell)
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
