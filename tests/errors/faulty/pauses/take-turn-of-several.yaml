format: 1
players: [ann, bo]
state: {pot: number}
flow: take_turn(players)
#> column 17, type: `players` is a set of players, but a player is needed here.
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
