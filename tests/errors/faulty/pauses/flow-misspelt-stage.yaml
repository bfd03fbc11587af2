format: 1
players: [ann, bo]
state: {pot: number}
flow: |
  stakng
#> column 3, unknown-name: There is no name called `stakng`. Did you mean `staking`?
#> try:   staking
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
