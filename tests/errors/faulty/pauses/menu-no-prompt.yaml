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
#> column 13, syntax: Only `if`, `elif`, `else`, `for`, `while` and `repeat` lines end with a colon.
#> try:         menu
          "coins": pot += 1
