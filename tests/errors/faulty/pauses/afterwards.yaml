format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += roll(1..6)
    asking:
      text: Ask.
      restrict: go
      require: afterwards(pot < 10)
#> column 16, pause-in-question: This tries out steps that wait for a player or for luck, on line 10. Say what must hold beforehand instead. For a choice, `required=true` may serve.
