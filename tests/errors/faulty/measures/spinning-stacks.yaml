format: 1
players: [a, b]
board: {grid: 4x4}
pieces:
  stone: {a: A, b: B, stacks: true, copies: 4}
rules:
  constitutive:
    going:
      text: Go somewhere.
      move: go(cell in cells)
      do: spin(a1..b2)
#> column 11, board: `spin` cannot turn stacks or tiles, and this game has some.
