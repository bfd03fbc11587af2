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
        choose(gems, "Take")
#> column 9, idle-step: This throws its answer away. Use the answer, as with `let`.
        may("Sure?")
#> column 9, idle-step: This throws its answer away. Use the answer, as with `if may(...):`.
        roll(1..6)
#> column 9, idle-step: This throws its answer away. Use the answer, as with `let`.
