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
      end: any(mien) and not any(emtpy)
#> column 16, unknown-name: There is no name called `mien`. Did you mean `mine`?
#> try:       end: any(mine) and not any(emtpy)
#> column 34, unknown-name: There is no name called `emtpy`. Did you mean `empty`?
#> try:       end: any(mien) and not any(empty)
