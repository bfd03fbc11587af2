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
      adjust: price
      to: price() + 1
#> column 11, cycle: Here `price` stands for its value so far, and takes no brackets.
#> try:       to: price + 1
    rule-2:
      text: So it is.
      adjust: price
      to: deck
#> column 11, type: `deck` is a set of cards, but a number is needed here.
#> try:       to: count(deck)
    rule-3:
      text: So it is.
      adjust: price
      to: gain(mill)
#> column 11, change-in-question: This changes the game, so it belongs under `do` or `setup`, not in a question.
