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
#> column 9, syntax: A label belongs under a menu, as in `menu("Choose"):`.
