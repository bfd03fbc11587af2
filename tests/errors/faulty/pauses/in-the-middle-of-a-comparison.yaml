format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        if 1 < roll(1..3) < 3: pot = 1
#> column 16, misplaced: Between two comparisons, this would be asked twice. Name it first, with `let`.
