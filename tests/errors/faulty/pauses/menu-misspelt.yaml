format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        meny("Choose"):
#> column 9, syntax: Only a `menu` has alternatives beneath it.
#> try:         menu("Choose"):
          "coins": pot += 1
