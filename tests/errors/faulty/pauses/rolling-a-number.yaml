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
#> column 20, type: `6` is a number, but something to choose from, such as a pile or `1..6`, is needed here.
