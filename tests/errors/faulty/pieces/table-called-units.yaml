format: 1
players: [a, b]
board: {grid: 2x2}
units:
  per: player
  rows:
    archer: {copies: 2}
tables: {units: [metre, yard]}
#> column 10, duplicate-name: This game has a `units` section, so no table can be called `units`.
rules:
  constitutive:
    r: {text: Wait., move: wait}
