format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = roll(6)
#> column 20, type: A die is written as the range of its faces.
#> try:         pot = roll(1..6)
