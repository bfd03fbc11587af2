format: 1
players: [a, b]
board: {grid: 2x2}
units:
  per: player
  rows:
    archer: {copies: 2}
rules:
  constitutive:
    r:
      text: Go.
      move: go
      do: |
        put(archer, a1)
#> column 13, type: `archer` is a kind of unit. To bring one on from the reserve, use `deploy`.
        put(a1.unit, row(1))
#> column 22, type: `row(1)` is a region, but a cell is needed here.
#> try:         put(a1.unit, first(row(1)))
        deploy(a.archr, a1)
#> column 18, unknown-name: There is no part of a player called `archr`. Did you mean `archer`?
#> try:         deploy(a.archer, a1)
        a1.unit.cell = b1
#> column 9, not-assignable: `a1.unit.cell` is not a variable, so it cannot be set.
