format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = choose(1..3, "Bid", optinal=true)
#> column 35, arguments: There is no input to `choose` called `optinal`. Did you mean `optional`?
#> try:         pot = choose(1..3, "Bid", optional=true)
