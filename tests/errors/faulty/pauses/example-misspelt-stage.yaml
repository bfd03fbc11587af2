format: 1
players: [ann, bo]
state: {pot: number}
flow: |
  staking
  take_turn(ann)
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
    staking:
      text: Ask.
      stage: staking
      do: pot += roll(1..6)
examples:
  staked:
    stage: stakng
#> column 12, unknown-name: The `flow` itself never calls a stage `stakng`. It calls `staking`.
#> try:     stage: staking
