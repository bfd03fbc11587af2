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
      do: dice += 7
#> column 19, type: `7` is a number, but a bundle of numbers from 1 to 6 is needed here.
