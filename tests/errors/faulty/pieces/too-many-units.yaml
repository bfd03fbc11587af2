format: 1
players: [a, b]
board: {grid: 2x2}
units: |
  unit | copies
  ant  | 5000
#> column 10, limit-members: This is past the members limit: at most 4,096 copies of a piece.
rules:
  constitutive:
    r: {text: Wait., move: wait}
