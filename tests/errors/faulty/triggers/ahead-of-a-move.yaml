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
      ahead: buy
#> column 14, misplaced: `ahead` takes a definition, and `buy` is a move. Use `restrict`, or put the move's steps in a definition.
      do: cancel()
    rule-2:
      text: So it is.
      ahead: turn_end
#> column 14, misplaced: `ahead` takes a definition, and `turn_end` is a moment. A rule can come `after` it.
      do: cancel()
    rule-3:
      text: So it is.
      ahead: gian
#> column 14, unknown-name: There is no definition called `gian`. Did you mean `gain`?
#> try:       ahead: gain
      do: cancel()
