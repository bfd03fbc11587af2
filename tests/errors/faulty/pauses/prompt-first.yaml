format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = choose("How many?", 1..3)
#> column 22, type: `"How many?"` is text, but something to choose from, such as a pile or `1..6`, is needed here.
