format: 1
players: [a, b]
board: {grid: 4x4}
rules:
  constitutive:
    going:
      text: Go somewhere.
      move: go(cell in cells)
      require: cell in groups(row(1))
#> column 16, type: `cell` is a cell and `groups(row(1))` is several regions, to go through with `for`, so they cannot be compared.
