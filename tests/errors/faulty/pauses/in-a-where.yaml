format: 1
players: [ann, bo]
tables: {gems: [jet, opal, ruby]}
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = count(choose(gems, "Take", count=2, where=may("Sure?")))
#> column 57, pause-in-question: This stops to wait for a player or for luck, and only steps can do that. Do it under `do` or `setup`, and keep the result in a variable.
