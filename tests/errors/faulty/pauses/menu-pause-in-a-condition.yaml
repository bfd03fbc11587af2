format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        menu("Choose"):
          "coins" if may("Sure?"): pot += 1
#> column 22, pause-in-question: This waits for an answer, so it belongs under `do` or `setup` or in an effect, not in a question.
