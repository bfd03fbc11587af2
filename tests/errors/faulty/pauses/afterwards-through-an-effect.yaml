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
    asking:
      text: Ask.
      move: cast(spell in spells)
      require: afterwards(pot < 10)
#> column 16, pause-in-question: This tries out steps that wait for a player or for luck, on line 9. Say what must hold beforehand instead. For a choice, `required=true` may serve.
      do: spell.effect()
