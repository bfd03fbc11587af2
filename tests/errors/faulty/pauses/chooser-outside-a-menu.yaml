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
          "coins": pot += 1
        pot += chooser.number
#> column 16, unknown-name: `chooser` is known only within a `menu`.
