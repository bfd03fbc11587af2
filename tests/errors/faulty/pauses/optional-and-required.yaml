format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = choose(1..3, "Bid", optional=true, required=true)
#> column 59, arguments: A pause that may be declined can always be answered, so `required` does nothing.
