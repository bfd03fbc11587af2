format: 1
players: [a, b]
board: {grid: 4x4}
tiles: |
  tile | shape
  hook | # / ##
#> column 10, diagram: The rows of `hook` differ in length. Fill them out with `.`.
rules:
  constitutive:
    going:
      text: Go somewhere.
      move: go(cell in cells)
      require: fits(hook, cell)
