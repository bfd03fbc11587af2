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
      require: count(left_over(dice, count(dice) == 2)) == 0
#> column 38, type: `count(dice) == 2` is true or false, but the name of a definition that has one input is needed here.
