format: 1
players: [a, b]
board: {grid: 2x2}
units:
  attributes: {size: [big, small]}
  rows: {huge: {copies: 2}}
#> column 10, unknown-name: The attributes make no `huge`. The first is `big`.
rules:
  constitutive:
    r: {text: Wait., move: wait}
