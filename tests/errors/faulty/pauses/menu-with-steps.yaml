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
          pot += 1
#> column 11, syntax: Each line of a menu has a label, as in `"rest": steps`.
