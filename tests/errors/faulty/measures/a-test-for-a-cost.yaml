format: 1
players: [a, b]
board: {grid: 4x4}
define:
  dry(cell): cell.row > 1
rules:
  constitutive:
    going:
      text: Go somewhere.
      move: go(cell in cells)
      require: cell in reach(a1, 3, cost=dry)
#> column 42, type: `dry` gives true or false. A `cost` gives a number for each step, and `where` says whether the step may be made.
