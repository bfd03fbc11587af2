format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        menu("Choose", by=players):
          else: pot = 0
#> column 11, syntax: In a menu, `else` comes last.
          "coins": pot += 1
