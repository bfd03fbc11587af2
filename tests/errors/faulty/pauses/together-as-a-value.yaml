format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = count(together(players))
#> column 21, misplaced: `together` heads a block of steps, as in `for player in together(players):`.
