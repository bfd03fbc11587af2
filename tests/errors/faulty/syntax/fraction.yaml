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
    full:
      text: A full board is a draw.
      end: count(mine) > 4.5
#> column 26, syntax: There are no fractions. Use whole numbers, scaled up if need be.
#> try:       end: count(mine) > 4
