format: 1
players: [a, b]
board:
  places: |
    place | x | y
    Ash | 0 | 0
    Bray | 4 | 0
  tiles: hex
#> column 3, board: A board of `places` takes no `tiles`.
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
