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
      do: card = first(deck)
#> column 11, not-assignable: `card` cannot change. Copy it first, with `let`.
    rule-2:
      text: So it is.
      ahead: gain
      do: card = wall
#> column 11, type: `card` is one particular thing, and this rule gives it a set, or a card that could be any copy. Say which, with `first`.
