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
          "coins": pot += 1
          "Coins": pot += 2
#> column 11, duplicate-name: `Coins` is already an answer here.
