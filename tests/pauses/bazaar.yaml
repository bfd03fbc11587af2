format: 1
name: Bazaar
about: Every form that pauses, in one small game.
players: [ann, bo, cy]
tables:
  goods: [salt, silk]
cards:
  rows:
    scout:
      text: Put the top two cards back in any order.
      copies: 3
      effect: put_on_top(choose(peek(2, at=deck), "Put them back", ordered=true), deck)
    thief:
      text: Take a card from another player, unless they show a guard.
      copies: 3
      effect: |
        let victim = choose(others, "Rob whom?", required=true)
        if not may("Show a guard?", by=victim, when=guard in hand[victim]):
          put(choose(hand[victim], "Take which?"), hand[mover])
    echo:
      text: You may play another card twice.
      copies: 3
      effect: |
        let card = choose(hand[mover], "Play it twice", optional=true)
        put(card, used)
        for time in 1..2: card.effect()
    guard:
      text: While this is in your stall, you may take 1 more whenever you earn.
      copies: 3
      effect: put(this, stall[mover])
      while_in: stall
      ahead: earn
      when: player == controller
      do: |
        if may("Take one more?", by=controller): amount += 1
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner, known_to: owner}
  stall: {per: player}
  used: {}
state:
  score: {per: player}
  stock: {per: player, type: bundle of good, start: 2 salt, 1 silk}
  bid: {per: player, type: 0..3, seen_by: owner}
flow: |
  for round in 1..2:
    deal(2, from=deck, to=hand, refill=used)
    bidding
    for player in turn_order: take_turn(player)
rules:
  constitutive:
    bidding:
      text: All bid at once, and the highest bidders go first.
      stage: bidding
      do: |
        for player in together(active):
          bid[player] = choose(0..3, "Bid", seen_by=mover)
        reveal(bid[ann])
        sort(turn_order, by=bid, descending=true)
    earning:
      text: Earnings add to your score.
      stage: earn(amount, player=mover)
      do: |
        score[player] += amount
        test_endings()
    playing:
      text: Play a card.
      move: play(card in hand[mover])
      do: |
        put(card, used)
        card.effect()
    selling:
      text: Or offer some goods. Another player may buy them, or else you roll for your pay.
      move: sell
      do: |
        let lot = choose(stock[mover], "Offer", count=1..2, where=selection[silk] < 2)
        stock[mover] -= lot
        menu("Buy {lot}?", by=clockwise(others)):
          "buy" if score[chooser] >= 0:
            stock[chooser] += lot
            earn(count(lot))
          else: earn(roll(1..2))
    dawn:
      text: As your turn starts, take a good.
      after: turn_start
      do: stock[mover] += choose(goods, "Take a good")
    ending:
      text: The highest score wins, after two rounds or as soon as one reaches 6.
      end: flow_ended or max(score) >= 6
      winner: highest(score)
examples:
  the highest bidder goes first:
    stage: bidding
    play: 0, 3, 1
    expect: to_move == bo
