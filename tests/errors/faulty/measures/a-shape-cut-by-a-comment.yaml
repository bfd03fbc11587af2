format: 1
players: [a, b]
board: {grid: 4x4}
tiles:
  rows:
    hook:
      shape: .# / ##
#> column 14, diagram: This shape ends with `/`. If the rest was taken for a comment, put it in quotes.
rules:
  constitutive:
    going:
      text: Go somewhere.
      move: go(cell in cells)
      require: fits(hook, cell)
