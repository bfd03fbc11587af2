format: 1
players: [ann, bo]
tables: {gems: [jet, opal, ruby]}
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = count(choose(gems, "Take", count=3..1))
#> column 48, wrong-value: This range is empty. Write the fewest first, as in `1..3`.
