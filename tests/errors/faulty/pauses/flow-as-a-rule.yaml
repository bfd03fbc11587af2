format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
    asking:
      text: Ask.
      flow: take_turn(ann)
#> column 7, unknown-key: The rule `asking` has no key `flow`. It is a section, so it has no indent.
#> try: flow: take_turn(ann)
