format: 1
players: [a, b]
board: {grid: 4x4, edges: walls}
rules:
  constitutive:
    going:
      text: Go somewhere.
      move: go(cell in cells)
      require: any(barrier(cell, up_left))
#> column 34, wrong-value: `up_left` must be `up`, `right`, `down` or `left`.
