format: 1
name: Peddlers
about: A small deck-builder, whose discards are hidden and are shuffled again and again.
players: [ann, bo]
cards:
  rows:
    penny: {text: Gain a coin., copies: 14, cost: 0, effect: coins += 1}
    crown: {text: Gain three coins., copies: 8, cost: 3, effect: coins += 3}
    farm: {text: This is worth a point., copies: 10, cost: 4}
    courier:
      text: Discard any cards, and draw as many.
      copies: 6
      cost: 2
      effect: |
        let gone = choose(hand[mover], "Discard", count=0..3)
        put(gone, discards[mover])
        deal(count(gone), from=deck[mover], to=hand[mover], refill=discards[mover])
piles:
  supply: {}
  deck: {per: player, seen_by: nobody, known_to: owner}
  hand: {per: player, seen_by: owner, known_to: owner}
  discards: {per: player, seen_by: owner, known_to: owner}
  table: {per: player, known_to: owner}
state:
  coins: {lasts: turn}
  turns: number
score: count((deck[player] | hand[player] | discards[player] | table[player]) & farm)
rules:
  constitutive:
    dealing:
      text: Each player has five pennies, a farm and a courier, and draws four.
      setup: |
        for player in players:
          for each in 1..5: put(penny, deck[player], from=supply)
          put(farm, deck[player], from=supply)
          put(courier, deck[player], from=supply)
        deal(4, from=deck, to=hand)
    playing:
      text: Play a card from your hand.
      move: play(card in hand[mover])
      do: |
        put(card, table[mover])
        card.effect()
        again()
    buying:
      text: End your turn by buying a card if you wish, discarding all, and drawing four.
      move: buy
      do: |
        put(choose({card for card in supply if card.cost <= coins}, "Buy", optional=true), discards[mover])
        put(hand[mover] | table[mover], discards[mover])
        deal(4, from=deck[mover], to=hand[mover], refill=discards[mover])
        turns += 1
    ending:
      text: After thirty turns, the most farms win.
      end: turns == 30
      winner: highest(score)
