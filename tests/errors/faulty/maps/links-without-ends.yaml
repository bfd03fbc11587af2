format: 1
players: [a, b]
board:
  places: |
    place | x | y
    Ash | 0 | 0
    Bray | 4 | 0
  links: |
    start | finish
#> column 5, board: A map's `links` are a table with the columns `from` and `to`.
    Ash | Bray
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
