format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        menu("Choose"):
          "": pot += 1
#> column 11, not-constant: A label is what a player types, so it is some plain words, with no formula.
