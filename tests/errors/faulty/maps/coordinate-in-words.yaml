format: 1
players: [a, b]
board:
  places: |
    place | x | y
    Ash | 0 | 0
    Bray | far | 0
#> column 12, wrong-value: The `x` of `Bray` should be a number, such as `4` or `2.5`.
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
