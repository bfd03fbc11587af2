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
#> column 57, pause-in-question: This waits for an answer, so it belongs under `do` or `setup` or in an effect, not in a question.
