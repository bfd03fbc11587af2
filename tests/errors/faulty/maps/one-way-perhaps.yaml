format: 1
players: [a, b]
board:
  places: |
    place | x | y
    Ash | 0 | 0
    Bray | 4 | 0
  links: |
    from | to | one way
    Ash | Bray | maybe
#> column 18, wrong-value: This should be `true` or `false`.
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
