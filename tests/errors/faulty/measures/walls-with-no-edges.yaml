format: 1
players: [a, b]
board: {grid: 4x4}
rules:
  constitutive:
    going:
      text: Go somewhere.
      move: go(cell in cells)
      require: a1 in adjacent(cell, walls=row(2))
#> column 43, board: Walls stand on edges, and this board has none. Give it `edges: walls`; or, to keep out of some cells, leave them out of `through`.
