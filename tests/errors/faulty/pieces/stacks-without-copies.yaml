format: 1
players: [a, b]
board: {grid: 2x2}
pieces:
  disc: {a: A, b: B, stacks: true}
#> column 22, missing-key: A piece that `stacks` needs `copies`, to say how many there are.
rules:
  constitutive:
    r: {text: Wait., move: wait}
