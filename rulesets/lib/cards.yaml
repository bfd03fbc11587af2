name: Card play
define:
  follows(card, hand, suit):
    text: >
      Whether playing a card would follow suit: either it is of that suit, or the hand has none. Any
      card follows `none`.
    is: card in suit or not any(hand & suit)
  winning_card(trick, led, trumps=none):
    text: The highest trump among some cards or, failing that, the highest of the suit led.
    is: |
      let played = cards & trick
      return last(played & trumps) if any(played & trumps) else last(played & led)
  holder(card, piles):
    text: The player whose pile holds a card, of piles that are `per` player; or `none`.
    is: first(player for player in players if card in piles[player])
