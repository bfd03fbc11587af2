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
      require: 2 timber in stock
#> column 28, type: `stock` is kept for each player, but a bundle of resources is needed here. Say which, in square brackets.
#> try:       require: 2 timber in stock[mover]
