format: 1
players: [ann, bo]
state: {pot: number}
tables:
  spells:
    rows:
      blaze:
        text: Burn.
        effect: pot += roll(1..6)
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        if supposing(blaze.effect(), pot < 10): pot += 1
#> column 12, pause-in-question: This tries out steps that wait for a player or for luck, on line 9. Say what must hold beforehand instead. For a choice, `required=true` may serve.
