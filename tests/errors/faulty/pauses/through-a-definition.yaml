format: 1
players: [ann, bo]
state: {pot: number}
define:
  bid: |
    return choose(1..3, "Bid")
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
    asking:
      text: Ask.
      restrict: go
      require: bid > pot
#> column 16, pause-in-question: This waits for an answer, so it belongs under `do` or `setup` or in an effect, not in a question.
