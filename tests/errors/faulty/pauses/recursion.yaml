format: 1
players: [ann, bo]
state: {pot: number}
define:
  gamble: |
    pot += roll(1..6)
    if may("Again?"): gamble
#> column 23, cycle: `gamble` is defined in terms of itself. Use a loop instead.
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        gamble
