format: 1
name: Rummage
about: Draw and discard, with a discard that is chosen unseen and then shown.
players: [ann, bo]
cards: {ranks: [1..10], suits: [C, D, H]}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  heap: {}
state:
  turns: number
score: sum(card.rank.number for card in hand[player])
rules:
  constitutive:
    dealing:
      text: Each player is dealt seven cards.
      setup: deal(7, from=deck, to=hand)
    drawing:
      text: Draw a card and discard one. An empty deck is made again from the heap.
      move: draw
      do: |
        deal(1, from=deck, to=hand[mover], refill=heap)
        put(choose(hand[mover], "Discard a card"), heap)
        turns += 1
    ending:
      text: After forty turns, the highest hand wins.
      end: turns == 40
      winner: highest(score)
