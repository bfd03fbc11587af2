format: 1
players: [a, b]
board: {grid: 2x2}
units: |
  unit | owner
  ogre | c
#> column 10, unknown-name: There is no player called `c`. Choose from `a`, `b` and `nobody`.
rules:
  constitutive:
    r: {text: Wait., move: wait}
