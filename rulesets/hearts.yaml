format: 1
name: Hearts
about: One hand of the trick-taking game. Avoid the hearts and the queen of spades, or take them all.
players: [north, east, south, west]
cards:
  ranks: [2..10, J, Q, K, A]
  suits: [clubs, diamonds, hearts, spades]
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  passing: {per: player, seen_by: owner}
  trick: {per: player}
  taken: {per: player, seen_by: nobody}
tables:
  ways: |
    way    | seats
    hold   | 0
    left   | 1
    across | 2
    right  | 3
phases: [preparing, playing]
state:
  pass_to: way
  led: suit
  broken: flag
  tricks: 0..13
  score: {per: player, type: 0..26}
define:
  penalties: hearts | QS
  points(cards): count(cards & hearts) + (13 if QS in cards else 0)
  start_play: |
    begin(playing)
    turn_to(holder("2C", hand))
payoffs: {range: -26..0}
display:
  piles: {trick: centre}
  panel:
    passing: pass_to if phase == preparing else none
    led: led

rules:
  constitutive:
    preparing:
      text: Luck says which way cards are passed, and thirteen are dealt to each player.
      setup: |
        ask(direction)
        ask(deal, of=players, times=13)
    direction:
      # Over several hands the four would come round in turn.
      text: Cards go to the left, across or to the right, or they are held.
      chance: direction(way in ways)
      told: The cards will be passed {way}.
      do: pass_to = way
    dealing:
      text: Cards are dealt face down.
      chance: deal(card in deck)
      seen_by: mover
      do: put(card, hand[mover])
    after-the-deal:
      text: Unless cards are held, each player passes three.
      after: deal
      when: not any(deck)
      do: |
        if pass_to == hold:
          start_play
        else:
          ask(pass, of=players, times=3)
    passing:
      text: Lay each card that you pass face down.
      move: pass(card in hand[mover])
      prompt: Pass three cards ({count(passing[mover])} chosen)
      seen_by: mover
      do: put(card, passing[mover])
    picking-up:
      text: Only when all have passed do you pick up the cards passed to you.
      after: pass
      when: all(count(passing[player]) == 3 for player in players)
      do: |
        for player in players:
          let receiver = seat_after(player, pass_to.seats)
          say("{player} passes {passing[player]} to {receiver}.", to=[player, receiver])
          put(passing[player], hand[receiver])
        start_play
    playing:
      text: In turn, each player plays one card to the trick.
      move: play(card in hand[mover])
      phase: playing
      notation: "{card}"
      do: |
        put(card, trick[mover])
        broken = broken or card in penalties
        if led == none:
          led = card.suit
    taking:
      text: >
        The highest card of the suit led takes the trick, and its player leads next. Each heart in
        it costs a point, and the queen of spades thirteen.
      after: play
      when: all(any(trick[player]) for player in players)
      do: |
        let played = cards & trick
        let taker = holder(winning_card(played, led), trick)
        say("{taker} takes the trick: {played}.")
        score[taker] += points(played)
        put(played, taken[taker])
        led = none
        tricks += 1
        turn_to(taker)
    shooting-the-moon:
      text: A player who takes all 26 points scores none, and everyone else scores 26.
      after: play
      when: tricks == 13 and max(score) == 26
      do: |
        say("{highest(score)} shoots the moon.")
        for player in players:
          score[player] = 26 - score[player]
    ending:
      text: After thirteen tricks, the fewest points win.
      end: tricks == 13
      payoff: -score[player]
  operational:
    first-lead:
      text: The two of clubs leads to the first trick.
      restrict: play
      when: tricks == 0 and led == none
      require: card == "2C"
    follow-suit:
      text: You must follow the suit led if you can.
      restrict: play
      require: follows(card, hand[mover], led)
    clean-first-trick:
      text: No points may go on the first trick, unless you hold nothing else.
      restrict: play
      when: tricks == 0
      require: card not in penalties or hand[mover] in penalties
    breaking-hearts:
      text: >
        Hearts may not be led until a heart or the queen of spades has been played, unless you
        hold nothing else.
      restrict: play
      when: led == none and not broken
      require: card not in hearts or hand[mover] in hearts
  implicit:
    honest-score:
      text: Until the end, your score is the points in the tricks that you have taken.
      invariant: tricks == 13 or all(score[player] == points(taken[player]) for player in players)
    no-table-talk:
      text: Say nothing of the cards that you hold.

examples:
  you must follow suit:
    set: |
      begin(playing)
      tricks = 11
      put(["3C", "5H"], hand[north])
      put(["4C", QS], hand[east])
    play: 3C
    legal: 4C
    refuse: {QS: follow-suit}
  hearts are not led until broken:
    set: |
      begin(playing)
      tricks = 11
      put(["3C", "5H"], hand[north])
    refuse: {5H: breaking-hearts}
  the first trick is clean:
    set: |
      begin(playing)
      put(["2C", "3C"], hand[north])
      put(["4D", QS, AH], hand[east])
    play: 2C
    legal: 4D
    refuse: {QS: clean-first-trick}
  shooting the moon:
    set: |
      begin(playing)
      tricks = 12
      broken = true
      put(penalties - AH, taken[north])
      score[north] = 25
      put(AH, hand[north])
      put("2C", hand[east])
      put("3C", hand[south])
      put("4C", hand[west])
    play: AH, 2C, 3C, 4C
    expect: score[north] == 0 and score[east] == 26
    winner: north
  luck says which way cards are passed, and then deals them:
    play: direction left, deal AS
    expect: pass_to == left and AS in hand[north]
  the two of clubs leads:
    set: |
      put(["2C", "3D"], hand[north])
      begin(playing)
    legal: 2C
  the highest card of the suit led takes the trick and leads:
    set: |
      begin(playing)
      tricks = 5
      put(["3C", "5H", "2D"], hand[north])
      put([KC, "6H", "3D"], hand[east])
      put([QS, "7H", "4D"], hand[south])
      put([AH, "8H", "5D"], hand[west])
    play: 3C, KC, QS, AH
    legal: 6H, 3D
    expect: score[east] == 14 and tricks == 6 and to_move == east and led == none
  a hand of nothing but hearts may lead one:
    set: |
      begin(playing)
      tricks = 11
      put(["3H", "5H"], hand[north])
    legal: 3H, 5H
  the fewest points win:
    set: |
      begin(playing)
      tricks = 12
      put(hearts, taken[east])
      score[east] = 13
      put(QS, hand[north])
      put("2S", hand[east])
      put("3S", hand[south])
      put("4S", hand[west])
    play: QS, 2S, 3S, 4S
    payoff: {north: -13, east: -13, south: 0, west: 0}
  three cards are passed to the left, and the two of clubs then leads:
    set: |
      put(clubs, hand[north])
      put(diamonds, hand[east])
      put(hearts, hand[south])
      put(spades - AS, hand[west])
      pass_to = left
      ask(deal, of=west)
    play: |
      deal AS, pass 2C, pass 3C, pass 4C, pass 2D, pass 3D, pass 4D
      pass 2H, pass 3H, pass 4H, pass 2S, pass 3S, pass 4S
    legal: 2C
    expect: to_move == east and "2S" in hand[north]
  nobody picks up until all have passed:
    set: |
      put(cards - AS - hearts, hand[north])
      put(hearts, hand[east])
      pass_to = left
      ask(deal, of=west)
    play: deal AS, pass 2C, pass 3C, pass 4C, pass 2H
    expect: count(passing[north]) == 3
  cards that are held are played at once:
    set: |
      put(cards - AS, hand[south])
      pass_to = hold
      ask(deal, of=west)
    play: deal AS
    legal: 2C
  a hand of nothing but points may play one to the first trick:
    set: |
      begin(playing)
      put("2C", hand[north])
      put([QS, AH], hand[east])
    play: 2C
    legal: QS, AH
