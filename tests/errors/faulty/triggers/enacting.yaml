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
      after: buy
      do: |
        enact(buying)
#> column 15, unknown-rule: The rule `buying` has no `until`, so it is always in force.
        enact(rule_3)
#> column 15, unknown-rule: There is no rule with `until` called `rule_3`. Did you mean `rule-3`?
#> try:         enact("rule-3")
        enact(rule-2)
#> column 15, type: `rule-2` reads as a sum. As a rule's name, it goes between quotes.
#> try:         enact("rule-2")
        enact("rule-2", on=card)
#> column 28, arguments: `on` is for a rule with `carried_by`, and `rule-2` has none.
        enact("rule-3")
#> column 9, arguments: `rule-3` is carried, so say what it is enacted on, as in `on=card`.
        enact("rule-3", on=mill)
#> column 28, type: `mill` could be any copy. Say which, as with `first` of those in a pile.
        enact(card)
#> column 15, unknown-rule: No rule with `until` has the name of the card that `card` is here.
    rule-2:
      text: So it is.
      until: turn_end
      adjust: price
      to: 0
    rule-3:
      text: So it is.
      until: turn_ends
#> column 14, unknown-move: There is no move called `turn_ends`. Did you mean `turn_end`?
#> try:       until: turn_end
      carried_by: mill
      adjust: price
      to: 0
