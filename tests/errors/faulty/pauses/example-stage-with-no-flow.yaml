format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        staking
    staking:
      text: Ask.
      stage: staking
      do: pot += roll(1..6)
examples:
  staked:
    stage: staking
#> column 12, missing-section: This needs a `flow`, and the game has none.
