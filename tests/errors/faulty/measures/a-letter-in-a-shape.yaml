format: 1
players: [a, b]
board: {grid: 4x4}
tiles: |
  tile | shape
  hook | #o / ##
#> column 11, diagram: `o` has no meaning in a shape. Draw it with `#` for each cell and `.` for each gap, with `/` between the rows.
rules:
  constitutive:
    going:
      text: Go somewhere.
      move: go(cell in cells)
      require: fits(hook, cell)
