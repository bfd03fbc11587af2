format: 1
players: [a, b]
board: {grid: 2x2}
pieces:
  disc: {a: A, b: B, copies: 5000}
#> column 30, limit-members: This is past the members limit: at most 4,096 copies of a piece.
rules:
  constitutive:
    r: {text: Wait., move: wait}
