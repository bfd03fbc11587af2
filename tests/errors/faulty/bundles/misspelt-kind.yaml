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
      do: stock[mover] += 2 timbre
#> column 29, unknown-name: There is no resource called `timbre`. Did you mean `timber`?
#> try:       do: stock[mover] += 2 timber
