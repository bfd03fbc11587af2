format: 1
name: Court
about: A game of deduction with sixteen cards. Hold one courtier, work out who holds the others, and bluff if you dare.
players: {names: [rose, ivy, fern, sage], count: 2..4, default: 3}
options:
  target: {range: 1..7, default: 3, text: How many favours win the game.}
cards:
  rows:
    informer:
      text: Name a rival, and any card but an informer. If they hold it, they are out.
      power: 1
      copies: 5
      effect: |
        let rival = choose(rivals, "Choose a rival to accuse")
        if rival != none:
          let guess = choose(cards - informer, "Name the card that {rival} holds")
          if guess in hand[rival]: dismiss(rival)
    valet:
      text: Look at a rival's hand.
      power: 2
      copies: 2
      effect: |
        let rival = choose(rivals, "Choose whose hand to look at")
        if rival != none: reveal(hand[rival], to=mover)
    fencer:
      text: Compare hands with a rival in private. Whoever has less power is out.
      power: 3
      copies: 2
      effect: |
        let rival = choose(rivals, "Choose a rival to compare hands with")
        if rival != none:
          reveal(hand[rival], to=mover)
          reveal(hand[mover], to=rival)
          if strength(rival) != strength(mover): dismiss(lowest(strength, among=mover | rival))
    abbess:
      text: Until your next turn, no card can choose you as a rival.
      power: 4
      copies: 2
      effect: enact(sanctuary)
    steward:
      text: Choose yourself or a rival, to discard their hand and draw another card.
      power: 5
      copies: 2
      effect: |
        let player = choose(rivals | mover, "Choose who must discard their hand")
        put(hand[player], discards[player])
        if player in active: deal(1, from=deck, to=hand[player], refill=set_aside)
    envoy:
      text: Swap hands with a rival.
      power: 6
      effect: |
        let rival = choose(rivals, "Choose a rival to swap hands with")
        if rival != none: swap(hand[mover], hand[rival])
    dowager:
      text: While you hold the dowager, you may not play a steward or the envoy face up.
      power: 7
      while_in: hand
      restrict: play
      when: controller == mover
      require: card not in steward | envoy
    heir:
      text: If the heir goes to your discards, you are out.
      power: 8
      after: entering discards
      when: controller in active
      do: dismiss(controller)
piles:
  deck: {seen_by: nobody}
  set_aside: {seen_by: nobody}
  face_up: {}
  hand: {per: player, seen_by: owner}
  face_down: {per: player, seen_by: owner}
  discards: {per: player}
state:
  favours: {per: player, type: 0..target}
define:
  rivals: active - mover
  strength(player): sum(card.power for card in hand[player])
  spent(player): sum(card.power for card in discards[player])
  round_goes_on: count(active) > 1 and any(deck)
  # For the strategies.
  unseen: cards - hand[mover] - face_down[mover] - face_up - [discards[player] for player in players]
score: favours[player]
evaluation: 4 * favours[player] + (1 if player in active else 0)
display:
  piles: {discards: area}
  panel: {out of this round: sitting_out}
  each_card: {power: card.power}

rules:
  constitutive:
    starting:
      text: The game begins with a deal.
      setup: new_round
    dealing:
      text: >
        For each round, shuffle all sixteen cards, set one aside unseen, and deal one to each player.
        If only two play, turn three more face up.
      stage: new_round
      do: |
        sitting_out = nobody
        put(cards, deck)
        deal(1, from=deck, to=set_aside)
        deal(1, from=deck, to=hand)
        if count(players) == 2: deal(3, from=deck, to=face_up)
    drawing:
      text: Begin your turn by drawing a card.
      after: turn_start
      when: round_goes_on
      do: deal(1, from=deck, to=hand[mover])
    playing:
      text: Play one of your two cards face up to your discards, and do what it says.
      move: play(card in hand[mover])
      do: |
        put(card, discards[mover])
        card.effect()
    claiming:
      text: >
        Or, once a round, lay a card face down and claim that it is any card of power 6 or less. Unless you
        are caught in a lie, do what that card says.
      move: claim(role in cards - dowager - heir)
      require: not any(face_down[mover])
      do: |
        put(choose(hand[mover], "Lay a card face down"), face_down[mover])
        challenge(role)
        if mover in active and count(active) > 1: role.effect()
    challenging:
      text: >
        Each other player who is still in may challenge a claim, going round the table. At the first
        challenge the card is shown, and whichever of the two was wrong is out.
      stage: challenge(role)
      do: |
        menu("Challenge the claim of {role}?", by=clockwise(active - mover)):
          "challenge":
            reveal(face_down[mover])
            dismiss(chooser if role in face_down[mover] else mover)
    sanctuary:
      text: A player whom an abbess shelters is nobody's rival. A card that finds no rival does nothing to one.
      until: [turn_start, new_round]
      adjust: rivals
      to: rivals - controller
    going-out:
      text: A player who is out discards their hand, and takes no more turns in this round.
      stage: dismiss(player)
      do: |
        sitting_out += player
        say("{player} is out of the round.")
        put(hand[player], discards[player])
    winning-a-round:
      text: >
        A round ends after a turn that leaves one player in, or the deck empty. The most powerful hand still
        in wins a favour, and begins the next round. A tie goes to the most power in discards, and is
        otherwise shared.
      after: turn_end
      when: not round_goes_on
      do: |
        if count(active) > 1:
          for player in active: reveal(hand[player])
        let best = joint_highest(spent, among=joint_highest(strength, among=active))
        for player in best:
          favours[player] += 1
          say("{player} wins a favour.")
        if max(favours) < target:
          new_round
          turn_to(first(clockwise(best)))
    ending:
      text: The first to reach the target of favours wins.
      end: max(favours) == target
      winner: joint_highest(favours) if min(favours) < target else nobody
  implicit:
    one-card-each:
      text: Between their turns, those who are in hold one card, and those who are out hold none.
      invariant: all(count(hand[player]) == (1 if player in active else 0) for player in players - to_move)
    no-telling:
      text: Do not tell anyone what a card has let you see.

strategies:
  honest:
    text: Keep your stronger card, never bluff or challenge, and guess what is likeliest.
    moves:
      - play fencer if max(card.power for card in hand[mover]) >= 5
      - play if card not in fencer | heir by lowest card.power
      - play by lowest card.power
      - Name the card: anything by highest 10 * unseen[answer] + answer.power
      - Choose who must discard: never anything if answer == mover
      - Challenge the claim:
          - challenge if role not in unseen
          - done
  baiter:
    text: As honest, but lay your weaker card face down when you can, and tell the truth, in the hope of a challenge.
    moves:
      - claim if role.power == min(card.power for card in hand[mover]) and role not in fencer
      - Lay a card face down: anything by lowest answer.power
    otherwise: honest
  sceptic:
    text: As honest, but challenge a claim whenever there is only one such card that it could be.
    moves:
      - Challenge the claim: challenge if unseen[role] <= 1
    otherwise: honest

# The first move of each example is the card that Rose draws.
examples:
  a right guess puts a rival out:
    set: |
      put(valet, hand[rose], from=deck)
      put(envoy, hand[ivy], from=deck)
      put(fencer, hand[fern], from=deck)
    play: informer, play informer, ivy, envoy
    expect: sitting_out == ivy and envoy in discards[ivy]
  the weaker fencer is out, even on their own turn:
    set: |
      put(valet, hand[rose], from=deck)
      put(envoy, hand[ivy], from=deck)
      put(informer, hand[fern], from=deck)
    play: fencer, play fencer, ivy
    expect: sitting_out == rose
  the envoy swaps hands:
    set: |
      put(valet, hand[rose], from=deck)
      put(heir, hand[ivy], from=deck)
      put(fencer, hand[fern], from=deck)
    play: envoy, play envoy, ivy
    expect: heir in hand[rose] and valet in hand[ivy]
  an abbess shelters her player:
    set: |
      put(valet, hand[rose], from=deck)
      put(fencer, hand[ivy], from=deck)
      put(envoy, hand[fern], from=deck)
    play: abbess, play abbess, informer, play informer
    legal: fern
  the dowager holds back the steward:
    set: |
      put(dowager, hand[rose], from=deck)
      put(valet, hand[ivy], from=deck)
      put(fencer, hand[fern], from=deck)
    play: steward
    allow: play dowager, claim steward
    refuse: {play steward: dowager}
  whoever is made to discard the heir is out:
    set: |
      put(valet, hand[rose], from=deck)
      put(heir, hand[ivy], from=deck)
      put(fencer, hand[fern], from=deck)
    play: steward, play steward, ivy
    expect: sitting_out == ivy and not any(hand[ivy])
  a lie that nobody challenges works:
    set: |
      put(valet, hand[rose], from=deck)
      put(heir, hand[ivy], from=deck)
      put(fencer, hand[fern], from=deck)
    play: informer, claim envoy, informer, done, done, ivy
    expect: heir in hand[rose]
  a liar who is challenged is out:
    set: |
      put(valet, hand[rose], from=deck)
      put(heir, hand[ivy], from=deck)
      put(fencer, hand[fern], from=deck)
    play: informer, claim envoy, informer, done, challenge
    shown: {ivy: informer, fern: informer}
    expect: sitting_out == rose and heir in hand[ivy] and to_move == ivy
  whoever challenges the truth is out, and the card works:
    set: |
      put(valet, hand[rose], from=deck)
      put(heir, hand[ivy], from=deck)
      put(fencer, hand[fern], from=deck)
    play: envoy, claim envoy, envoy, challenge, fern
    expect: sitting_out == ivy and fencer in hand[rose]
  when the deck runs out, discards settle a tie:
    set: |
      put(fencer, hand[rose], from=deck)
      put(fencer, hand[ivy], from=deck)
      put(valet, hand[fern], from=deck)
      put(abbess, discards[ivy], from=deck)
      put(deck - informer, face_up)
      put(4 informer, face_up, from=deck)
    options: {target: 1}
    play: informer, play informer, fern, heir
    winner: ivy
  a round begins with one card aside, one each, and a draw:
    play: heir, valet, fencer, abbess, informer
    legal: |
      play valet, play informer
      claim informer, claim valet, claim fencer, claim abbess, claim steward, claim envoy
    expect: heir in set_aside and count(deck) == 11 and not any(face_up)
  two players turn three more cards face up:
    players: 2
    play: heir, valet, fencer, abbess, abbess, envoy, informer
    allow: play valet
    expect: count(face_up) == 3
  a wrong guess does nothing, and nobody may be called an informer:
    play: heir, valet, fencer, abbess, informer, play informer, ivy, envoy, informer, play informer, rose
    legal: valet, fencer, abbess, steward, envoy, dowager, heir
    expect: not any(sitting_out)
  a valet looks at a rival's hand:
    play: heir, valet, fencer, abbess, informer, play valet, fern
    shown: {rose: abbess, ivy: none, fern: none}
  equal fencers see each other's hands, and both stay in:
    play: heir, valet, informer, valet, fencer, play fencer, fern
    shown: {rose: valet, ivy: none, fern: valet}
    expect: not any(sitting_out)
  a steward may give you a new card:
    play: heir, valet, fencer, abbess, steward, play steward, rose, envoy
    expect: valet in discards[rose] and envoy in hand[rose] and to_move == ivy
  the dowager holds back only her own player:
    play: heir, dowager, envoy, abbess, informer, play informer, ivy, valet, valet
    allow: play envoy
  a claim is made once a round:
    set: |
      put(valet, hand[rose], from=deck)
      put(heir, hand[ivy], from=deck)
      put(fencer, hand[fern], from=deck)
      put(informer, face_down[rose], from=deck)
    play: informer
    refuse: {claim abbess: claiming}
  the last one in wins a favour, and begins the next round:
    set: |
      put(heir, hand[rose], from=deck)
      put(valet, hand[ivy], from=deck)
      sitting_out += fern
    play: informer, play heir, heir, valet, fencer, abbess, informer
    allow: play fencer
    expect: favours[ivy] == 1 and favours[rose] == 0 and count(active) == 3 and count(deck) == 11
  a true claim that puts the last rival out does no more:
    set: |
      put(valet, hand[rose], from=deck)
      put(heir, hand[ivy], from=deck)
      sitting_out += fern
      favours[rose] = 2
    play: steward, claim steward, steward, challenge
    shown: {ivy: steward}
    winner: rose
  when the deck runs out, the most power wins:
    set: |
      put(valet, hand[rose], from=deck)
      put(fencer, hand[ivy], from=deck)
      put(envoy, hand[fern], from=deck)
      put(deck - abbess, face_up)
      put(abbess, face_up, from=deck)
      favours = 2
    play: abbess, play abbess
    winner: fern
  a winner who has just played begins the next round too:
    set: |
      put(envoy, hand[rose], from=deck)
      put(valet, hand[fern], from=deck)
      put(deck - informer, face_up)
      put(4 informer, face_up, from=deck)
      sitting_out += ivy
    play: informer, play informer, fern, heir, heir, valet, fencer, abbess, informer
    allow: play valet
    expect: to_move == rose
  if all reach the target together, it is a draw:
    set: |
      put(informer, hand[rose], from=deck)
      put(informer, hand[ivy], from=deck)
      put(informer, hand[fern], from=deck)
      put(valet, discards[ivy], from=deck)
      put(2 informer, discards[fern], from=deck)
      put(deck - valet, face_up)
      favours = 2
    play: valet, play valet, ivy
    ending: ending
    winner: nobody
  the last two show their hands:
    set: |
      put(envoy, hand[rose], from=deck)
      put(valet, hand[fern], from=deck)
      put(deck - informer, face_up)
      put(4 informer, face_up, from=deck)
      sitting_out += ivy
      favours[rose] = 2
    play: informer, play informer, fern, heir
    shown: {ivy: [valet, envoy]}
    winner: rose
