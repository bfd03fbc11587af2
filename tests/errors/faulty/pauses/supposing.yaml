format: 1
players: [ann, bo]
state: {pot: number}
define:
  gamble: pot += roll(1..6)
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
      require: supposing(gamble, pot < 10)
#> column 16, pause-in-question: This tries out steps that wait for a player or for luck, on line 5. Say what must hold beforehand instead. For a choice, `required=true` may serve.
