format: 1
players: [a, b]
board:
  places: |
    place | x | y
    Ash | 0 | 0
    Bray | 4 | 0
  links: [[Ash, Bray]]
#> column 3, board: A map's `links` are a table with the columns `from` and `to`.
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
