format: 1
players: [ann, bo]
state: {pot: number}
score: pot + roll(1..6)
#> column 1, pause-in-question: This stops to wait for a player or for luck (on line 4), and only steps can do that. Do it under `do` or `setup`, and keep the result in a variable.
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
