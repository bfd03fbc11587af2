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
          coins: pot += 1
#> column 11, syntax: A label goes between quotes.
#> try:           "coins": pot += 1
