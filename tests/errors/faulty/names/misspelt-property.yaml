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
      end: a1.ownr == x
#> column 15, unknown-name: There is no part of a cell called `ownr`. Did you mean `owner`?
#> try:       end: a1.owner == x
