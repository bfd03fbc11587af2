format: 1
players: [a, b]
board:
  tiles: hex
  wrap: down
#> column 9, board: A map of hexagons needs an even number of rows to wrap from bottom to top.
  map: |
    . . .
     . . .
    . . .
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
