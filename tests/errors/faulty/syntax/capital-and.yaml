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
      end: any(mine) AND not any(empty)
#> column 22, syntax: `AND` cannot stand here. Did you mean `and`?
#> try:       end: any(mine) and not any(empty)
