format: 1
players: [x, o]
cards: |
  card | copies
  mill | 2
  wall | 2
piles:
  deck:
  village: {per: player}
state:
  coins: {per: player}
define:
  price: 3
  gain(card): put(card, village[mover])
rules:
  constitutive:
    buying:
      text: Buy a card.
      move: buy(card in deck)
      require: coins[mover] < price
      do: gain(card)
    rule-1:
      text: So it is.
      adjust: gain
#> column 15, misplaced: `gain` has steps, and only a formula can be adjusted. Use `ahead` or `after`.
      to: 1
    rule-2:
      text: So it is.
      adjust: coins
#> column 15, misplaced: `adjust` takes a definition, and `coins` is not one. Write one under `define`.
      to: 1
    rule-3:
      text: So it is.
      adjust: price
#> column 7, misplaced: `adjust` goes with `to`, and this rule has none.
