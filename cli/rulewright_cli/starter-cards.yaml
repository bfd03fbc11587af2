format: 1
name: Untitled
about: Play cards to your hoard, and make it the richest.
players: [ann, bo]  # in the order in which they move
cards: {file: starter-cards.csv}  # one row for each kind of card
piles:  # every card starts in the first
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  hoard: {per: player}
score: sum(card.points for card in hoard[player])

# Each rule has a name, a `text` for people, and clauses for the machine.
rules:
  constitutive:  # what the game is
    dealing:
      text: Each player is dealt three cards.
      setup: deal(3, from=deck, to=hand)
    playing:
      text: On your turn, play a card to your hoard, do what it says, and draw a card.
      move: play(card in hand[mover])
      do: |
        put(card, hoard[mover])
        card.effect()
        deal(1, from=deck, to=hand[mover])
    ending:
      text: When the deck is empty, the most points win.
      end: not any(deck)
      winner: highest(score)

# `rulewright validate` runs these as tests.
examples:
  a map lets you play again:
    set: put([map, gem], hand[ann])
    play: play map, coin  # the coin is the card that is drawn
    allow: play gem
