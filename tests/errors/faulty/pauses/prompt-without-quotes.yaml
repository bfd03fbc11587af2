format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        if may(Continue): pot = 1
#> column 16, unknown-name: There is no name called `Continue`.
