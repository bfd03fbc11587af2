format: 1
players: [a, b]
board: {grid: 4x4, edges: walls}
rules:
  constitutive:
    going:
      text: Go somewhere.
      move: go(cell in cells)
      require: a1 in adjacent(cell, walls=row(2))
#> column 43, type: `row(2)` holds no edge. To keep out of cells, leave them out of `through`.
