format: 1
name: Gin Rummy
about: One hand of the two-player rummy. Gather sets and runs, and knock when little else is left.
players: [north, south]
options:
  laying:
    choices: [automatic, by_hand]
    text: Whether the best melds and lay-offs are found for you, or you pick them yourself.
  oklahoma: {default: off, text: Whether the first upcard sets the limit for knocking.}
cards:
  ranks: [A, 2..10, J, Q, K]
  suits: [clubs, diamonds, hearts, spades]
piles:
  stock: {seen_by: nobody}
  discards: {ordered: true, seen_by: nobody, others_see: top}
  hand: {per: player, seen_by: owner}
  sets: {per: player}
  runs: {per: player}
  deadwood: {per: player}
state:
  limit: {type: 0..10, start: 10}
  taken: {type: card, lasts: turn}
  upcards_taken: 0..50
  thrown_back: 0..2
  score: {per: player, type: 0..125}
define:
  points(card): min(card.rank.number, 10)
  total(group): sum(points(card) for card in group)
  is_set(group): group in first(group).rank
  in_sequence(group): |
    let length = last(group).rank.number - first(group).rank.number + 1
    return group in first(group).suit and length == count(group)
  is_meld(group): count(group) >= 3 and (is_set(group) or in_sequence(group))
  # A longer run is two shorter ones, so no meld needs more than five cards.
  unmatched(held): left_over(held, is_meld, worth=points, sizes=3..5, within=[cards.suit, cards.rank])
  best_meld(held): best_group(held, is_meld, worth=points, sizes=3..5, within=[cards.suit, cards.rank])
  low_enough(held): total(unmatched(held)) <= limit
  extends_run(group): any(in_sequence(group | card) for card in runs[mover])
  extends_set(group): is_set(group) and any(sets[mover] & first(group).rank)
  lays_off(group): not gin and (extends_run(group) or extends_set(group))
  sheds(group): is_meld(group) or lays_off(group)
  gin: not any(deadwood[mover])
  opening: times(discard) == 0
  at_the_wall: count(stock) <= 2 and not played(draw)
  lay(meld, player): |
    say("{player} melds {meld}.")
    if is_set(meld): put(meld, sets[player])
    else: put(meld, runs[player])
  lay_off(group): |
    say("{opponent} lays off {group}.")
    if extends_run(group): put(group, runs[mover])
    else: put(group, sets[mover])
  meld_at_will(player): |
    while any(best_meld(deadwood[player])):
      let meld = choose(deadwood[player], "Lay out a meld", by=player, count=3..10,
                        where=is_meld, optional=true)
      if not any(meld): break
      lay(meld, player)
  # For the strategies.
  left_without(card): total(unmatched(hand[mover] - card))
evaluation: score[player] - total(unmatched(hand[player]))
payoffs: {range: -125..125, sum: 0}
display:
  panel:
    limit for knocking: limit
  each_player:
    unmatched: unmatched(hand[player])
    worth: total(unmatched(hand[player]) | deadwood[player])

rules:
  constitutive:
    dealing:
      text: >
        Each player is dealt ten cards. The next is turned up to start the discards, whose top card
        is the upcard.
      setup: |
        for player in players:
          deal(10, from=stock, to=hand[player])
        deal(1, from=stock, to=discards)
    melds:
      text: >
        A meld is a set of three or four cards of one rank, or a run of three or more in one suit,
        with aces low. Cards in no meld are deadwood: an ace counts 1, a court card 10, and any
        other its number.
      see: [is_meld, points]
    oklahoma-limit:
      text: The limit for knocking is what the first upcard counts. If it is an ace, only gin will do.
      with: oklahoma
      setup: limit = 0 if last(discards) in A else points(last(discards))
    drawing:
      text: Begin your turn by drawing from the stock.
      move: draw
      do: |
        deal(1, from=stock, to=hand[mover])
        ask([discard, knock])
    taking:
      text: Or begin it by taking the upcard.
      move: take
      prompt: Take the top discard
      told: "{mover} takes the top discard."
      do: |
        taken = last(discards)
        say("It is {taken}.")
        put(taken, hand[mover])
        if not (opening or at_the_wall): upcards_taken += 1
        ask([discard, knock])
    discarding:
      text: End your turn by discarding a card face up.
      move: discard(card in hand[mover])
      notation: "{card}"
      do: |
        put(card, discards)
        thrown_back = thrown_back + 1 if card == taken else 0
    knocking:
      text: >
        Or knock as you discard, if your deadwood then counts no more than the limit, which is
        usually 10. Your hand goes face up on the table.
      move: knock(card in hand[mover])
      require: low_enough(hand[mover] - card)
      do: |
        put(card, discards)
        put(hand[mover], deadwood[mover])
    melding:
      text: The knocker's melds are laid out so as to leave the least deadwood.
      with: laying == automatic
      after: knock
      do: |
        while any(best_meld(deadwood[mover])):
          lay(best_meld(deadwood[mover]), mover)
    melding-by-hand:
      text: >
        The knocker lays out melds until their deadwood is within the limit, and then any more that
        they wish.
      with: laying == by_hand
      after: knock
      do: |
        while total(deadwood[mover]) > limit:
          lay(choose(deadwood[mover], "Lay out a meld", count=3..10,
                     where=is_meld(selection) and low_enough(deadwood[mover] - selection)), mover)
        meld_at_will(mover)
    replying:
      text: >
        The other player shows their hand. Their melds are laid out and, unless the knocker has gin,
        cards that extend the knocker's melds are laid off, so as to leave the least deadwood.
      with: laying == automatic
      after: knock
      do: |
        put(hand[opponent], deadwood[opponent])
        repeat:
          let group = best_group(deadwood[opponent], sheds, worth=points, sizes=1..5,
                                 within=[cards.suit, cards.rank])
          if not any(group): break
          if is_meld(group): lay(group, opponent)
          else: lay_off(group)
    replying-by-hand:
      text: >
        The other player shows their hand. Unless the knocker has gin, they may lay off cards that
        extend the knocker's melds. Then they may lay out melds of their own.
      with: laying == by_hand
      after: knock
      do: |
        put(hand[opponent], deadwood[opponent])
        repeat:
          let fitting = [card for card in deadwood[opponent] if lays_off(card)]
          let card = choose(fitting, "Lay off a card", by=opponent, optional=true)
          if card == none: break
          lay_off(card)
        meld_at_will(opponent)
    scoring:
      text: >
        Whoever has less deadwood scores the difference. A knocker with none has gin, and scores 25
        more. So does a player who undercuts the knocker, by having less. A tie scores nothing.
      after: knock
      do: |
        let lead = total(deadwood[opponent]) - total(deadwood[mover])
        if gin:
          score[mover] = lead + 25
          say("{mover} has gin, and scores {lead} and a bonus of 25.")
        elif lead >= 0:
          score[mover] = lead
          say("{mover} scores {lead}, the difference in deadwood.")
        else:
          score[opponent] = 25 - lead
          say("{opponent} undercuts, and scores {-lead} and a bonus of 25.")
    ending:
      text: A knock ends the hand, and what one player scores the other loses.
      end: times(knock) > 0
      payoff: score[player] - score[seat_after(player)]
  operational:
    passing:
      text: Each player in turn may pass up the first upcard.
      move: pass
      require: opening and times(pass) < 2
    first-upcard:
      text: Nobody may draw until the first upcard has been taken, or both have passed.
      restrict: draw
      when: opening
      require: times(pass) == 2
    upcard-refused:
      text: If both pass, the first player must draw.
      restrict: take
      when: opening
      require: times(pass) < 2
    the-wall:
      text: The last two cards of the stock are the wall, and are never drawn.
      restrict: draw
      require: not at_the_wall
    last-upcard:
      text: At the wall you may take the upcard only if it lets you knock.
      restrict: take
      when: at_the_wall
      require: afterwards(can(mover, knock))
    last-knock:
      text: Having taken the upcard at the wall, you must knock.
      restrict: discard
      require: not at_the_wall
    giving-up:
      text: Otherwise, at the wall you give the hand up.
      move: stop
      require: at_the_wall
    dead-hand:
      text: A hand that is given up ends with no score.
      end: times(stop) > 0
      payoff: 0
    stalemate:
      text: >
        So that play cannot go on for ever, the hand also ends with no score if two players running
        discard the upcard that they took, or when an upcard is taken for the fiftieth time after
        the opening.
      end: thrown_back == 2 or upcards_taken == 50
      payoff: 0
  implicit:
    ten-cards:
      text: After a discard, each player holds ten cards.
      after: discard
      invariant: all(count(hand[player]) == 10 for player in players)

strategies:
  knocker:
    text: Take the upcard only if it melds, throw your highest deadwood, and knock as soon as you can.
    moves:
      - knock by lowest left_without(card)
      - take if last(discards) not in unmatched(hand[mover] | last(discards))
      - draw
      - pass
      - discard if card != taken by lowest left_without(card)
  patient:
    text: As knocker, but while the stock is deep, hold out for gin.
    moves:
      - never knock if left_without(card) > 0 and count(stock) > 15
    otherwise: knocker
playouts: knocker

examples:
  if both pass the first upcard, the first player draws:
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", "9S", "10S", JS, "5H"], hand[north])
      put(["4C", "5C", "7C", QS, "2D", "2H", "2S", "9D", KH, "3H"], hand[south])
      put(KD, discards)
    play: pass, pass
    legal: draw
    refuse: {take: upcard-refused, pass: passing}
  a knock needs little deadwood:
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", "9S", "10S", JS, "5H"], hand[north])
      put(["4C", "5C", "7C", QS, "2D", "2H", "2S", "9D", KH, "3H"], hand[south])
      put(KD, discards)
    play: take
    allow: knock KD, knock 5H
    refuse: {knock 7D: knocking}
  cards are laid off on sets and runs, one after another:
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", "9S", "10S", JS, "5H"], hand[north])
      put(["4C", "5C", "7C", QS, "2D", "2H", "2S", "9D", KH, "3H"], hand[south])
      put(KD, discards)
    play: take, knock KD
    expect: |
      deadwood[south] == ["9D", KH, "3H"] and score[north] == 22 - 5
      count(sets[north]) == 4 and count(runs[north]) == 5 + 4 and count(sets[south]) == 3
    winner: north
  nothing is laid off on gin:
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", "9S", "10S", JS, "5H"], hand[north])
      put(["4C", "5C", "7C", QS, "2D", "2H", "2S", "9D", KH, "3H"], hand[south])
      put("8S", discards)
    play: take, knock 5H
    expect: score[north] == 48 + 25
  an undercut:
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", "9S", "10S", JS, "5H"], hand[north])
      put(["4C", "5C", "7C", QS, "2D", "2H", "2S", KS, AH, "3H"], hand[south])
      put(KD, discards)
    play: take, knock KD
    expect: score[south] == 1 + 25
    winner: south
  a tie scores nothing:
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", "9S", "10S", JS, "5H"], hand[north])
      put(["4C", "5C", "7C", QS, "2D", "2H", "2S", KS, AH, "4H"], hand[south])
      put(KD, discards)
    play: take, knock KD
    winner: nobody
  a card serves in only one meld:
    set: |
      put(["6C", "7C", "8C", "6S", "7S", "8S", "8D", AD, AH, AS], hand[north])
      put(["2D", "3D", "5D", "2H", "4H", "6H", "10H", QH, JD, KS], hand[south])
      put(KD, discards)
    play: take, knock KD
    expect: deadwood[north] == ["8D"]
  at the wall the upcard is taken only to knock:
    times: {discard: 29}
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", "9S", "10S", JS, "5H"], hand[north])
      put(["4C", "5C", "7C", QS, "2D", "2H", "2S", "9D", KH, "3H"], hand[south])
      put(stock - [AS, AH], discards)
    play: take
    refuse: {5H: last-knock}
  two upcards thrown straight back end the hand:
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", "9S", "10S", JS, "5H"], hand[north])
      put(["4C", "5C", "7C", QS, "2D", "2H", "2S", "9D", KH, "3H"], hand[south])
      put(KD, discards)
    play: take, KD, take, KD
    ending: stalemate
  each is dealt ten cards, and one is turned up:
    play: AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, AD, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, KS
    legal: take, pass
    refuse: {draw: first-upcard, stop: giving-up}
  a turn is a draw and a discard:
    play: |
      AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, AD, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, KS
      pass, pass, draw, QS, AC, take, 2D
    legal: draw, take
    expect: upcards_taken == 1 and thrown_back == 0 and AC in hand[south]
  a run of ten is gin, and pays what the other loses:
    play: |
      AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, AD, 2D, 3D, 4D, 5D, JC, JH, AH, 2S, 9H, KS
      pass, pass, draw, QS, knock QS
    payoff: {north: 57, south: -57}
  the limit is ten exactly, and the first upcard is not counted towards fifty:
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", "9S", "10S", JS, KH], hand[north])
      put(["4C", "5C", "7C", QS, "2D", "2H", "2S", "9D", "5H", "3H"], hand[south])
      put(KD, discards)
    play: take
    allow: knock KD
    expect: upcards_taken == 0
  the fiftieth upcard ends the hand:
    times: {discard: 60}
    set: |
      put(KD, discards)
      upcards_taken = 49
    play: take
    ending: stalemate
    payoff: {north: 0}
  the third card from the end may still be drawn:
    times: {discard: 28}
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", "9S", "10S", JS, "5H"], hand[north])
      put(["4C", "6C", "8C", QS, "2D", "2H", "4S", "9D", KH, "3H"], hand[south])
      put(stock - [AS, AH, AD], discards)
    play: draw, AS, 5H, stop
    ending: dead-hand
    payoff: {north: 0}
  at the wall, a hand that cannot knock is given up:
    times: {discard: 29}
    set: |
      put(["4C", "6C", "8C", QS, "2D", "2H", "4S", "9D", KH, "3H"], hand[north])
      put(stock - [AS, AH], discards)
    legal: stop
    refuse: {draw: the-wall, take: last-upcard}
  in Oklahoma the upcard sets the limit:
    options: {oklahoma: on}
    play: AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, AD, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, 4S
    expect: limit == 4
  and an ace calls for gin:
    options: {oklahoma: on}
    play: AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, AD, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, AS
    expect: limit == 0
  by hand, each lays out what they choose:
    options: {laying: by_hand}
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", AD, AH, AS, "5H"], hand[north])
      put(["4C", "5C", "7C", QS, "2D", "2H", "2S", "9D", KH, "3H"], hand[south])
      put(KD, discards)
    play: take, knock KD, 7D + 7H + 7S, AC + 2C + 3C, AD + AH + AS, 4C, done, 2D + 2H + 2S
    expect: score[north] == 44 - 5 and count(runs[north]) == 4 and count(sets[south]) == 3
  by hand, a knocker within the limit may stop, and the other player then lays off:
    options: {laying: by_hand}
    set: |
      put([AC, "2C", "3C", "7D", "7H", "7S", AD, AH, AS, "7C"], hand[north])
      put(["4C", "5C", "8C", QS, "2D", "2H", "2S", "9D", KH, "3H"], hand[south])
      put(KD, discards)
    play: take, knock KD, 7C + 7D + 7H + 7S, AC + 2C + 3C, done
    legal: 4C, done
    expect: to_move == south
  by hand, no meld may leave the knocker over the limit:
    options: {laying: by_hand}
    set: |
      put(["6C", "7C", "8C", "6S", "7S", "8S", "8D", AD, AH, AS], hand[north])
      put(KD, discards)
    play: take, knock KD
    refuse: {8C + 8D + 8S: melding-by-hand}
