format: 1
players: [x, o]
tables:
  resources: [timber, clay]
state:
  stock: {per: player, type: bundle of resource}
  dice: bundle of 1..6
rules:
  constitutive:
    trading:
      text: Trade.
      move: trade
      do: sort(dice)
#> column 16, type: `dice` is a bundle of numbers from 1 to 6, but a list declared under `state` is needed here.
