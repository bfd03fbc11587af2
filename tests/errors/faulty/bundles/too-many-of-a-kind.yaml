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
      do: stock[mover] += 101 clay
#> column 27, limit-members: This is past the members limit: at most 100 of one kind in a bundle.
