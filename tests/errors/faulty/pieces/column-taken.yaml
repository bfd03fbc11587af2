format: 1
players: [a, b]
board: {grid: 2x2}
units: |
  unit | kind
#> column 10, duplicate-name: A unit already has `.kind`. Give this column another name.
  ogre | big
rules:
  constitutive:
    r: {text: Wait., move: wait}
