format: 1
players: [a, b]
board:
  places: |
    place | x | y
    Ash | 0 | 0
    Bray | 4 | 0
  links: |
    from | to
    Ash | Ash
#> column 5, board: A link joins two different places.
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
