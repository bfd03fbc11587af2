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
      do: stock[mover] += 2
#> column 27, type: `2` is a number, but a bundle of resources is needed here.
