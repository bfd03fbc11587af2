format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = choose(1..3, "Bid", by=players)
#> column 38, type: `players` is several players. To ask each, use a `for` loop or `together`.
