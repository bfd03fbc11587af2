format: 1
players: [a, b]
board: {grid: 2x2}
pieces:
  disc: {a: A, b: B, copies: 2}
  crown: {a: K, b: Q, side_of: disc, copies: 1}
#> column 38, misplaced: `crown` counts among the copies of `disc`, so it has none of its own.
rules:
  constitutive:
    r: {text: Wait., move: wait}
