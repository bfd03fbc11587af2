format: 1
players: [a, b]
board:
  places: |
    place | x | y
    Ash | 0 | 0
    Bray | 4 | 0
  links: |
    from | to
    Ash | Brey
#> column 11, unknown-cell: There is no place called `Brey`. Did you mean `Bray`?
#> try:     Ash | Bray
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
