format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
    asking:
      text: Ask.
      end: flow_ended
#> column 12, missing-section: This needs a `flow`, and the game has none.
