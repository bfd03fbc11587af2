format: 1
players: [a, b]
board:
  places: |
    place | x | y
    Ash | 0 | 0
    Bray | 0 | 0
#> column 5, board: `Bray` has the same `x` and `y` as `Ash`.
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
