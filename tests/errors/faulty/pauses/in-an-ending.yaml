format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
    asking:
      text: Ask.
      end: roll(1..6) == 6
#> column 12, pause-in-question: This stops to wait for a player or for luck, and only steps can do that. Do it under `do` or `setup`, and keep the result in a variable.
