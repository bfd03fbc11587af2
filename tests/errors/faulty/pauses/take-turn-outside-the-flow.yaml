format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        take_turn(bo)
#> column 9, missing-section: This needs a `flow`, and the game has none. To say who goes next, use `turn_to`.
