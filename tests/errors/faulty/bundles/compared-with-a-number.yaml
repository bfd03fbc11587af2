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
      require: dice > 10
#> column 16, type: `dice` is a bundle of numbers from 1 to 6, so it cannot be compared with a number. Ask for its `count` or its `sum`.
