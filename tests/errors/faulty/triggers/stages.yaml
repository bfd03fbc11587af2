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
      stage: price
#> column 14, duplicate-name: `price` already names something else, on line 13.
      do: coins[mover] = 0
    rule-2:
      text: So it is.
      stage: tidy
      when: true
#> column 7, misplaced: `when` goes with `move`, `chance`, `restrict`, `after`, `ahead`, `adjust`, `end`, `skip` or `invariant`, and this rule has none.
      do: coins[mover] = 0
    rule-3:
      text: So it is.
      stage: sweep
      do: coins[mover] = 0
    rule-4:
      text: So it is.
      end: sweep
#> column 12, change-in-question: This changes the game, so it belongs under `do` or `setup`, not in a question.
    rule-5:
      text: So it is.
      stage: again_and_again
      do: again_and_again
#> column 11, cycle: `again_and_again` is defined in terms of itself. Use a loop instead. For a chain reaction, call it again from a rule that comes `after` it.
