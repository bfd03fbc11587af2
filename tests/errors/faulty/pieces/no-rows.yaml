format: 1
players: [a, b]
board: {grid: 2x2}
units: {per: player}
#> column 1, missing-key: `units` needs `rows`, a `table`, a spreadsheet's `file`, or `attributes`.
rules:
  constitutive:
    r: {text: Wait., move: wait}
