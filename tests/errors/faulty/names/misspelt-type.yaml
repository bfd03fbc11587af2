format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
state:
  last: cel
#> column 9, unknown-name: There is no kind of thing called `cel`. Did you mean `cell`?
#> try:   last: cell
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: last == a1
