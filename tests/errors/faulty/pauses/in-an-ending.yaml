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
#> column 12, pause-in-question: This waits for an answer, so it belongs under `do` or `setup` or in an effect, not in a question.
