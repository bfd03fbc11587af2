format: 1
players: [a, b]
board:
  places: |
    place | x | y
    Ash | 0 | 0
    Ash | 4 | 0
#> column 5, duplicate-name: The site `Ash` is named twice.
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
