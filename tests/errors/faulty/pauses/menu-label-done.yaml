format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        menu("Choose", by=players):
          "done": pot += 1
#> column 11, duplicate-name: `done` is already an answer here.
