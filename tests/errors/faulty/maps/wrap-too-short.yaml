format: 1
players: [a, b]
board: {grid: 2x5, wrap: both}
#> column 26, board: A board must be at least 3 cells long in each way that it wraps.
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
