format: 1
players: [a, b]
board: {grid: 4x4, edges: walls}
rules:
  constitutive:
    going:
      text: Go somewhere.
      move: go(cell in cells)
      require: longest_trail(row(1)) > 2
#> column 30, type: `row(1)` holds more than edges. Leave those out, or measure them with `longest_path`.
