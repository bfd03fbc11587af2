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
      after: gain
      do: cancel()
#> column 11, misplaced: `cancel()` must stand directly under the `do` of a rule with `ahead`.
    rule-2:
      text: So it is.
      after: buy
      do: cancel()
#> column 11, misplaced: `cancel()` must stand directly under the `do` of a rule with `ahead`.
