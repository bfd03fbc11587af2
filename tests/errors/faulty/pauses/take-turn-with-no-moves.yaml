format: 1
players: [ann, bo]
state: {pot: number}
flow: take_turn(ann)
#> column 7, missing-key: A turn is made of ordinary moves, and no rule has a `move`.
rules:
  constitutive:
    asking:
      text: Ask.
      end: flow_ended
