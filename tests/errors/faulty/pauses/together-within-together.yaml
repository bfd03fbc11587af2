format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        for player in together(players):
          for other in together(players):
#> column 24, misplaced: One `together` block cannot begin within another.
            pot += choose(1..3, "Bid")
