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
        for gem in together(gems):
#> column 29, type: `gems` is a set of gems, but a set of players is needed here.
          pot += choose(1..3, "Bid")
