format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = choose(1..3, "Bid", count=2)
#> column 15, type: `choose(1..3, "Bid", count=2)` is a bundle of numbers from 1 to 3, but a number is needed here. Ask for its `sum` or its `count`.
