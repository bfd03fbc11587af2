format: 1
players: [a, b]
board: {grid: 2x2}
pieces:
  disc: {a: A, b: B, copies: 2, stacks: true, seen_by: owner}
#> column 47, misplaced: Pieces cannot be secret in a game with stacks. Use `units`, which may share a cell.
rules:
  constitutive:
    r: {text: Wait., move: wait}
