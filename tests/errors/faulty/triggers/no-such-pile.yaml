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
      after: entering vilage
#> column 23, unknown-name: There is no pile called `vilage`. Did you mean `village`?
#> try:       after: entering village
      do: coins[owner] += 1
    rule-2:
      text: So it is.
      after: leaving deck
      do: coins[owner] += 1
#> column 17, unknown-name: No particular `owner` is at hand here; `mover` is whoever makes the move.
