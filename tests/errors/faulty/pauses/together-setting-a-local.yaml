format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        let total = 0
        for player in together(players):
          total += choose(1..3, "Bid")
#> column 11, not-assignable: `total` cannot change. Copy it first, with `let`.
        pot = total
