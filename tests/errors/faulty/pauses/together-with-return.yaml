format: 1
players: [ann, bo]
state: {pot: number}
define:
  poll: |
    for player in together(players):
      if may("Stop?"): return 1
#> column 24, misplaced: A `together` block cannot be left early. Put the rest of its steps under an `if`.
    return 0
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = poll
