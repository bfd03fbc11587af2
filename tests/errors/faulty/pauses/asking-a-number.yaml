format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = choose(1..3, "Bid", by=2)
#> column 38, type: `2` is a number, but a player is needed here.
