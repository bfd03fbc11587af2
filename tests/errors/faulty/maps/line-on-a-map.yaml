format: 1
players: [a, b]
board:
  places: |
    place | x | y
    Ash | 0 | 0
    Bray | 4 | 0
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
      require: has_line(places, 2)
#> column 16, board: `has_line` needs rows and columns, and a board of `places` has none. Use `adjacent`, or a route.
