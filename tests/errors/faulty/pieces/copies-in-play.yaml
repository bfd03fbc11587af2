format: 1
players: [a, b]
board: {grid: 2x2}
pieces:
  disc: {a: A, b: B, copies: mover.number}
#> column 30, not-constant: The number of copies cannot be worked out in play.
rules:
  constitutive:
    r: {text: Wait., move: wait}
