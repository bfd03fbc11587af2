format: 1
players: [a, b]
board:
  places: |
    place | shire
#> column 5, board: A map's `places` are a table with a name, an `x` and a `y` for each.
    Ash | north
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
