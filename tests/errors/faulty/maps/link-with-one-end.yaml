format: 1
players: [a, b]
board:
  places: |
    place | x | y
    Ash | 0 | 0
    Bray | 4 | 0
  links: |
    from | to
    Ash |
#> column 5, board: This link needs a place under `to`.
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
