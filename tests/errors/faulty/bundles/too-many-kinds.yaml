format: 1
players: [x, o]
tables:
  resources: [timber, clay]
state:
  stock: {per: player, type: bundle of resource}
  dice: bundle of 1..6
  wide: bundle of 1..50
#> column 9, limit-members: `bundle of 1..50` could hold more than 40 different numbers, which is the members limit for a bundle. Give it a narrower range, such as `1..6`.
rules:
  constitutive:
    trading:
      text: Trade.
      move: trade
      do: dice = []
