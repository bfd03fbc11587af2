format: 1
players: [a, b]
board: {grid: 4x4}
rules:
  constitutive:
    going:
      text: Go somewhere.
      move: go(cell in cells)
      require: cell in reach(a1, 3, cost=2)
#> column 42, type: `2` is a number, but the name of a definition of one cell, or of two, is needed here.
