format: 1
players: [a, b]
board: {grid: 4x4, wrap: both}
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
      require: any(corners)
#> column 20, board: Only a `grid` that does not wrap has `corners`. Name the cells under `regions`.
