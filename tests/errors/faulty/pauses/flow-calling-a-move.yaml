format: 1
players: [ann, bo]
state: {pot: number}
flow: go
#> column 7, idle-step: `go` changes nothing, so it is not a step.
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
