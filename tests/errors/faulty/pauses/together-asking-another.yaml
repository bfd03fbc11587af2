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
          pot += choose(1..3, "Bid", by=ann)
#> column 41, misplaced: In a `together` block, only the player whose steps they are can be asked.
