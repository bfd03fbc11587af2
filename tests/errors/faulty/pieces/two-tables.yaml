format: 1
players: [a, b]
board: {grid: 2x2}
units:
  file: u.csv
#> column 3, misplaced: The units are given by `attributes`, so `file` cannot go here too.
  attributes: {size: [big]}
rules:
  constitutive:
    r: {text: Wait., move: wait}
