format: 1
players: [a, b]
board: {grid: 2x2}
pieces:
  seeds: {heap: 9, copies: 2}
#> column 20, misplaced: `copies` goes only with pieces that stand one to a cell.
rules:
  constitutive:
    r: {text: Wait., move: wait}
