format: 1
players: [a, b]
board: {grid: 2x2}
pieces:
  disc: {a: A, b: B, copies: 2}
  crown: {a: K, b: Q, side_of: disk}
#> column 32, unknown-name: There is no piece called `disk`. Did you mean `disc`?
#> try:   crown: {a: K, b: Q, side_of: disc}
rules:
  constitutive:
    r: {text: Wait., move: wait}
