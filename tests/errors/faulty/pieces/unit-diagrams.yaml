format: 1
players: [a, b]
board: {grid: 2x2}
units:
  per: player
  rows:
    archer: {copies: 2}
rules:
  constitutive:
    r: {text: Wait., move: wait}
examples:
  e0: {position: "AA/A1"}
#> column 22, diagram: The game has only 2 of `a archer`.
  e1: {position: "X1/2"}
#> column 19, diagram: `X` is no piece. A mark is `.`, `A` or `a`.
