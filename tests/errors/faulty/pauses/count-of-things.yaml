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
        pot = count(choose(gems, "Take", count=gems))
#> column 48, type: `gems` is a set of gems, but a number is needed here.
#> try:         pot = count(choose(gems, "Take", count=count(gems)))
