format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
define:
  free: count(emty)
#> column 15, unknown-name: There is no name called `emty`. Did you mean `empty`?
#> try:   free: count(empty)
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: free == 0 or free > 9
