format: 1
players: [ann, bo]
state: {pot: number}
flow: |
  for player in together(players):
    take_turn(player)
#> column 5, misplaced: A `together` block cannot give a turn.
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
