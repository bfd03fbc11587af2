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
#> column 9, syntax: Something is needed here, and this is blank.
          pot += 1
