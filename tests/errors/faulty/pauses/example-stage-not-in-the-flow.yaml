format: 1
players: [ann, bo]
state: {pot: number}
flow: take_turn(ann)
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
#> column 12, unknown-name: The `flow` itself never calls a stage `staking`.
