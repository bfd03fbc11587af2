format: 1
name: Fireworks
about: Build five fireworks together. You see every hand but your own, and may speak only in hints.
players: {names: [ann, bo, cy, di, ed], count: 2..5, default: 3}
tables:
  clues: |
    clue   | sort
    1      | numerals
    2      | numerals
    3      | numerals
    4      | numerals
    5      | numerals
    red    | hues
    yellow | hues
    green  | hues
    white  | hues
    blue   | hues
cards: |
  card | hue (clue) | numeral (clue) | copies | colour
  R1   | red        | 1              | 3      | red
  R2   | red        | 2              | 2      | red
  R3   | red        | 3              | 2      | red
  R4   | red        | 4              | 2      | red
  R5   | red        | 5              | 1      | red
  Y1   | yellow     | 1              | 3      | gold
  Y2   | yellow     | 2              | 2      | gold
  Y3   | yellow     | 3              | 2      | gold
  Y4   | yellow     | 4              | 2      | gold
  Y5   | yellow     | 5              | 1      | gold
  G1   | green      | 1              | 3      | green
  G2   | green      | 2              | 2      | green
  G3   | green      | 3              | 2      | green
  G4   | green      | 4              | 2      | green
  G5   | green      | 5              | 1      | green
  W1   | white      | 1              | 3      | grey
  W2   | white      | 2              | 2      | grey
  W3   | white      | 3              | 2      | grey
  W4   | white      | 4              | 2      | grey
  W5   | white      | 5              | 1      | grey
  B1   | blue       | 1              | 3      | blue
  B2   | blue       | 2              | 2      | blue
  B3   | blue       | 3              | 2      | blue
  B4   | blue       | 4              | 2      | blue
  B5   | blue       | 5              | 1      | blue
piles:
  deck: {seen_by: nobody}
  hand: {per: player, ordered: true, seen_by: players - owner}
  sky: {}
  discards: {}
state:
  hints: {type: 0..8, start: 8}
  fuses: {type: 0..3, start: 3}
  turns_left: {type: 0..5, start: count(players)}
  # What the hints so far allow the card at each place in a hand to be.
  may_be: {per: [player, 1..5], type: set of clue, start: clues}
define:
  height(hue): count(card.hue == hue for card in sky)
  fits(card): card.numeral.number == height(card.hue) + 1
  marks(card): "[card.hue, card.numeral]"
  alike(clue): clues & clue.sort
  pointed_out(player, clue): >
    bundle(place for place in 1..5
    if place <= count(hand[player]) and clue in marks(hand[player][place]))
  worded(left, sort): >
    "?" if count(left) == 5 else "{left}" if count(left) == 1 else "not {(clues & sort) - left}"
  told(player, place, sort): >
    "[{worded(may_be[player][place] & sort, sort)}] " if place <= count(hand[player]) else ""
  all_told(player, sort): >
    "{told(player, 1, sort)}{told(player, 2, sort)}{told(player, 3, sort)}{told(player, 4, sort)}{told(player, 5, sort)}"
  # The cards to the right of one that leaves move along, and so does what is known of them.
  close_up(card): |
    for place in position(card, hand[mover])..4:
      may_be[mover][place] = may_be[mover][place + 1]
    may_be[mover][5] = clues
  # For the strategies.
  wanted: "[card for card in cards if fits(card)]"
  suspects(player, place): "[card for card in cards - sky - discards if marks(card) in may_be[player][place]]"
  odds(player, place): 100 * count(suspects(player, place) & wanted) // count(suspects(player, place))
  best_odds: max(odds(mover, place) for place in 1..count(hand[mover]))
  hopes(player): max(odds(player, place) for place in 1..count(hand[player]) if hand[player][place] in wanted)
  spent(place): all(card.numeral.number <= height(card.hue) for card in suspects(mover, place))
score: count(sky) if fuses > 0 else 0
evaluation: 4 * score(player) + 3 * fuses + hints // 2
payoffs: {range: 0..25}
display:
  piles: {discards: market}
  panel:
    hints: hints
    fuses: fuses
  sheets:
    fireworks:
      for hue in clues & hues: height(hue)
  each_player:
    colours: all_told(player, hues)
    numbers: all_told(player, numerals)

rules:
  constitutive:
    equipment:
      text: >
        There are five colours, each with three 1s, two each of 2, 3 and 4, and one 5. The players
        share eight hint tokens and three fuses.
      see: [hints, fuses]
    dealing:
      text: >
        Two or three players are dealt five cards each, and more are dealt four. Hold them facing
        outwards, so that everyone sees them but you.
      setup: |
        for player in players:
          deal(5 if count(players) <= 3 else 4, from=deck, to=hand[player])
    playing:
      text: >
        On your turn you may play a card. If it is the next of its colour, counting from 1 to 5, it
        goes up into the sky. If not, it is discarded and a fuse burns.
      move: play
      do: |
        let card = choose(hand[mover], "Play which of your cards, counting from the left?")
        close_up(card)
        if fits(card):
          put(card, sky)
          say("It is {card}, and the {card.hue} firework rises.")
        else:
          put(card, discards)
          fuses -= 1
          say("It is {card}, which does not fit. A fuse burns, leaving {fuses}.")
    finishing:
      text: Finishing a firework with its 5 wins back a hint token, if any is spent.
      after: entering sky
      when: card.numeral.number == 5 and hints < 8
      do: hints += 1
    discarding:
      text: Or you may discard a card, to win back a hint token.
      move: discard
      do: |
        let card = choose(hand[mover], "Discard which of your cards, counting from the left?")
        close_up(card)
        put(card, discards)
        hints += 1
        say("It is {card}, and a hint token comes back.")
    hinting:
      text: >
        Or you may spend a hint token to point out all the cards of one colour, or of one number, in
        another player's hand. There must be at least one.
      move: tell(player in others, clue in clues)
      prompt: Give a hint
      told: "{mover} gives {player} the hint “{clue}”."
      require: any(pointed_out(player, clue))
      do: |
        hints -= 1
        for place in 1..count(hand[player]):
          if place in pointed_out(player, clue): may_be[player][place] -= alike(clue) - clue
          else: may_be[player][place] -= clue
        say("Cards pointed out, counting from the left: {pointed_out(player, clue)}.")
    last-round:
      text: Once the deck is empty, everyone has one more turn.
      after: moves
      when: not any(deck)
      do: turns_left -= 1
    drawing:
      text: After you play or discard, draw a card to the right of your hand, unless the show is over.
      after: [play, discard]
      when: fuses > 0 and count(sky) < 25
      do: deal(1, from=deck, to=hand[mover])
    explosion:
      text: If the third fuse burns, everyone loses and scores nothing.
      end: fuses == 0
      loser: players
      payoff: 0
    finale:
      text: >
        Otherwise the show ends when all five fireworks are finished, or after the last round.
        Everyone scores a point for each card in the sky.
      end: fuses > 0 and (count(sky) == 25 or turns_left == 0)
      payoff: count(sky)
      winner: players
  operational:
    no-token:
      text: You cannot give a hint without a token to spend.
      restrict: tell
      require: hints > 0
    all-tokens:
      text: You cannot discard while all eight hint tokens are unspent.
      restrict: discard
      require: hints < 8
  implicit:
    honest-hints:
      text: Hints are true and complete, so no card is ever what they have ruled out.
      invariant: >
        all(marks(hand[player][place]) in may_be[player][place]
        for player in players for place in 1..count(hand[player]))
    no-table-talk:
      text: Say nothing else about anyone's cards, and do not rearrange your own.

strategies:
  careful:
    text: Play only what is sure to fit. Hint at cards that fit, and discard those that you know least about.
    moves:
      - play if best_odds == 100
      - tell if afterwards(hopes(player)) > hopes(player) by highest afterwards(hopes(player))
      - discard
      - tell by lowest afterwards(sum(count(may_be[player][place]) for place in 1..5))
      - Play which: anything by highest odds(mover, answer)
      - Discard which:
          - anything if spent(answer)
          - anything by highest 10 * count(may_be[mover][answer]) - answer
  bold:
    text: As careful, but while a fuse can be spared, play a card that is more likely to fit than not.
    moves:
      - play if best_odds > 50 and fuses > 1
    otherwise: careful
playouts: bold

examples:
  a hint tells of every card, by what it is or is not:
    players: 2
    set: |
      for card in [R1, R2, G1, R5, B5]: put(card, hand[ann], from=deck)
      for card in [Y2, B3, Y1, W1, Y4]: put(card, hand[bo], from=deck)
    play: tell bo yellow
    expect: |
      may_be[bo][1] & hues == yellow
      may_be[bo][2] == clues - yellow
      hints == 7
  a hint must point at something, and eight tokens are the most:
    players: 2
    set: |
      for card in [R1, R2, G1, R5, B5]: put(card, hand[ann], from=deck)
      for card in [Y2, B3, Y1, W1, Y4]: put(card, hand[bo], from=deck)
    refuse: {tell bo red: hinting, tell ann red: hinting, discard: all-tokens}
  a hint needs a token:
    players: 2
    set: |
      for card in [R1, R2, G1, R5, B5]: put(card, hand[ann], from=deck)
      for card in [Y2, B3, Y1, W1, Y4]: put(card, hand[bo], from=deck)
      hints = 0
    legal: play, discard
    refuse: {tell bo yellow: no-token}
  what you were told moves along with the card:
    players: 2
    set: |
      for card in [R1, R2, G1, R5, B5]: put(card, hand[ann], from=deck)
      for card in [Y2, B3, Y1, W1, Y4]: put(card, hand[bo], from=deck)
    play: tell bo 1, tell ann green, play, 1, W5
    expect: |
      R1 in sky
      may_be[ann][2] & hues == green
      may_be[ann][5] == clues
  a card out of order burns a fuse:
    players: 2
    set: |
      for card in [R1, R2, G1, R5, B5]: put(card, hand[ann], from=deck)
      for card in [Y2, B3, Y1, W1, Y4]: put(card, hand[bo], from=deck)
    play: play, 2, W5
    expect: fuses == 2 and R2 in discards
  a finished firework wins back a token:
    players: 2
    set: |
      for card in [R1, R2, G1, R5, B5]: put(card, hand[ann], from=deck)
      for card in [Y2, B3, Y1, W1, Y4]: put(card, hand[bo], from=deck)
      for card in [R1, R2, R3, R4]: put(card, sky, from=deck)
      hints = 3
    play: play, 4, W5
    expect: hints == 4 and score(ann) == 5
  the third fuse loses everything:
    players: 2
    set: |
      for card in [R1, R2, G1, R5, B5]: put(card, hand[ann], from=deck)
      for card in [Y2, B3, Y1, W1, Y4]: put(card, hand[bo], from=deck)
      put(G1, sky, from=deck)
      fuses = 1
    play: play, 3
    ending: explosion
    expect: score(ann) == 0
  whoever draws the last card has one more turn too:
    players: 2
    set: |
      for card in [R1, R2, G1, R5, B5]: put(card, hand[ann], from=deck)
      for card in [Y2, B3, Y1, W1, Y4]: put(card, hand[bo], from=deck)
      put(deck - W5, discards)
    play: play, 1, W5, tell ann red, play, 1
    ending: finale
    expect: score(bo) == 2
  three players are dealt five cards each, and a discard wins back a token:
    play: |
      R1, R2, R3, R4, R5, Y1, Y2, Y3, Y4, Y5, G1, G2, G3, G4, G5
      tell bo 5, discard, 5, W1
    expect: |
      count(hand[cy]) == 5 and Y5 in discards and hints == 8
      count(may_be[bo][4] & numerals) == 4
      may_be[bo][5] == clues and to_move == cy
  four players are dealt four:
    players: 4
    play: R1, R2, R3, R4, Y1, Y2, Y3, Y4, G1, G2, G3, G4, W1, W2, W3, W4
    allow: play
  a hint may point at the first card and the last, and spend the last token:
    set: |
      for card in [Y2, B3, G1, W1, Y4]: put(card, hand[bo], from=deck)
      hints = 1
    play: tell bo yellow
    expect: |
      may_be[bo][1] & hues == yellow and may_be[bo][5] & hues == yellow
      may_be[bo][1] & numerals == numerals and hints == 0
  only a 5 wins back a token:
    set: |
      put(R1, hand[ann], from=deck)
      hints = 7
    play: play, 1, W5
    expect: hints == 7 and fuses == 3
  a 5 wins back the eighth token, but no ninth:
    set: |
      for card in [R1, R2, R3, R4, G1, G2, G3, G4]: put(card, sky, from=deck)
      put(R5, hand[ann])
      put(G5, hand[bo])
      hints = 7
    play: play, 1, W5, play, 1, B5
    expect: hints == 8 and count(sky) == 10
  one fuse is enough to go on, and to score:
    set: |
      put(G1, sky, from=deck)
      put(R2, hand[ann], from=deck)
      fuses = 2
    play: play, 1, W5
    expect: score(ann) == 1
  the last firework ends the show, and nobody draws:
    set: |
      put(one_of_each(deck) - B5, sky)
      put(B5, hand[ann])
      fuses = 1
    play: play, 1
    ending: finale
    payoff: {ann: 25, bo: 25, cy: 25}
    winner: [ann, bo, cy]
  an explosion on the last turn pays nothing:
    set: |
      put(G1, sky, from=deck)
      put(R2, hand[ann], from=deck)
      put(deck, discards)
      fuses = 1
      turns_left = 1
    play: play, 1
    ending: explosion
    payoff: {ann: 0}
    winner: nobody
