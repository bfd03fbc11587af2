format: 1
players: [a, b]
board: {grid: 5x5, tiles: hex, outline: hexagon, wrap: both}
#> column 50, board: A board cannot have both `wrap` and `outline`.
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
