format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        "coins": pot += 1
#> column 9, syntax: Something is needed here, and this is blank.
