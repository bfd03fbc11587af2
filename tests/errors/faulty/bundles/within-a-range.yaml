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
      require: dice in 1..3
#> column 24, type: `1..3` is not a bundle. To ask for one of each at most, write `bundle(...)` round it. To ask only about kinds, use `all(x in ... for x in ...)`.
