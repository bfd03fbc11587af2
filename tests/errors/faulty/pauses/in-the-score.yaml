format: 1
players: [ann, bo]
state: {pot: number}
score: pot + roll(1..6)
#> column 1, pause-in-question: This waits for an answer, so it belongs under `do` or `setup` or in an effect, not in a question.
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
