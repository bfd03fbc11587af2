format: 1
players: [x, o]
tables:
  resources: [timber, clay]
state:
  stock: {per: player, type: bundle of resource}
  dice: bundle of 1..6
  coins: number
rules:
  constitutive:
    trading:
      text: Trade.
      move: trade
      do: coins += 2 coins
#> column 20, syntax: `coins` is a number. To multiply, write `*`.
#> try:       do: coins += 2 * coins
