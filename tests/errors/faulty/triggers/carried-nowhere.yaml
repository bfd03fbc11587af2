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
      carried_by: mill
#> column 7, missing-key: Say where a thing must lie for this rule to be in force, with `while_in`. Only a rule with `until`, or after `entering` or `leaving` a pile, can do without.
      after: buy
      do: coins[controller] += 1
    rule-2:
      text: So it is.
      carried_by: mill
      while_in: coins
#> column 17, type: This rule is carried by a card, and `coins` cannot hold one.
      end: true
    rule-3:
      text: So it is.
      carried_by: deck
#> column 19, not-constant: `deck` must be fixed before play: numbers and options, but no state.
      while_in: village
      end: true
    rule-4:
      text: So it is.
      carried_by: 3
#> column 19, type: `3` is a number, but a set of cards, or of a table's rows, is needed here.
      while_in: village
      end: true
    rule-5:
      text: So it is.
      carried_by: mill
      while_in: deck, village
#> column 17, wrong-value: These must all be per player, or all be nobody's. Make two rules.
      end: true
    rule-6:
      text: So it is.
      while_in: village
#> column 7, misplaced: `while_in` goes with `carried_by`, and this rule has none.
      end: true
