format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        menu:
#> column 9, syntax: A menu has a prompt.
#> try:         menu("Choose"):
          "coins": pot += 1
