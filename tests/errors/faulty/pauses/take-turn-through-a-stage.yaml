format: 1
players: [ann, bo]
state: {pot: number}
flow: round
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        round
    asking:
      text: Ask.
      stage: round
      do: take_turn(bo)
#> column 11, misplaced: Only the `flow` can give a turn. The rule `going` can reach this; there, use `turn_to`.
