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
          if may("Stop?"): break
#> column 28, misplaced: A `together` block cannot be left early. Put the rest of its steps under an `if`.
