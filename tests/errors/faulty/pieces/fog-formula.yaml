format: 1
players: [a, b]
board: {grid: 2x2}
units:
  per: player
  rows:
    archer: {copies: 2}
  seen_by: cell
#> column 12, type: `cell` is a cell, but a set of players is needed here.
rules:
  constitutive:
    r: {text: Wait., move: wait}
