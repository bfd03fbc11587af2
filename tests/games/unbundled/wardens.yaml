format: 1
name: Orchard Wardens
about: Three blights are loose in the orchard country. Find all three remedies together, before it is lost.
players: {names: [ann, bo, cy, di], count: 2..4}
options:
  storms: {text: How many storms are in the deck., range: 4..5, default: 4}
board:
  places: {file: wardens-places.csv}
  links: {file: wardens-roads.csv}
tables:
  blights: |
    blight | colour
    rust   | red
    mildew | blue
    canker | yellow
  roles: [pruner, botanist, courier, builder, keeper]
pieces:
  pawn: {token: true, per: player, look: ♟, start: Elder Green}
  nursery: {look: ⌂, copies: 4}
  cubes: {heap: 3, per: blight, look: ■}
cards: {file: wardens-cards.csv}
piles:
  box: {seen_by: nobody, start: chart | event}
  aside: {start: crisis}
  packet: {seen_by: nobody}
  deck: {seen_by: nobody}
  hand: {per: player}
  discards: {}
  threats: {seen_by: nobody, start: threat}
  struck: {}
state:
  role: {per: player, type: role}
  actions: {type: 0..4, start: 4, lasts: turn}
  outbreaks: 0..8
  cured: set of blight
  burst: set of place
  calm: flag
  out_of_cards: flag
define:
  here: pawn[mover]
  rate: [2, 2, 2, 3, 3, 4][count(discards & storm) + 1]
  supply(blight): 20 - sum(cubes[blight])
  needed: 3 if role[mover] == botanist else 4
  local_chart: first(hand[mover] & here)
  ready: any(count(hand[mover] & blight) >= needed for blight in blights - cured)
  strike(place, times): |
    burst = []
    for time in 1..times:
      infect(place, place.blight)
    burst = []
display:
  panel:
    actions left: actions
    outbreaks: outbreaks
    rate: rate
    remedies: cured
  each_player:
    role: role[player]
  piles: {struck: aside}
rules:
  constitutive:
    first-nursery:
      text: A nursery stands in Elder Green, where all the pawns start.
      setup: put(nursery, elder_green)
    dealing-roles:
      text: Each player is dealt a different role.
      setup: |
        for player in players:
          role[player] = roll(roles - role)
          say("{player} is the {role[player]}.")
    dealing:
      text: Deal four cards each to two players, three each to three, or two each to four.
      setup: deal(6 - count(players), from=box, to=hand)
    stacking:
      text: Split the rest into as many even packets as there are storms, shuffle a storm into each, and stack them.
      setup: |
        while any(aside):
          deal(count(box) // count(aside), from=box, to=packet)
          put(storm, packet, from=aside)
          put_on_top(packet, deck)
    first-blight:
      text: Turn up six threats. The first two places get three cubes, the next two get two, and the last two get one.
      setup: |
        for number in [3, 3, 2, 2, 1, 1]:
          let place = deal(1, from=threats, to=struck).place
          cubes[place.blight][place] = number
    walking:
      text: Walk along a road to the next place.
      move: walk(to in adjacent(here))
      do: pawn[mover] = to
    riding:
      text: Discard a chart to ride to its place.
      move: ride(card in hand[mover] & chart)
      require: card.place != here
      do: |
        put(card, discards)
        pawn[mover] = card.place
    flying:
      text: Discard the chart of your place to fly anywhere.
      move: fly(to in places - here)
      require: local_chart != none
      do: |
        put(local_chart, discards)
        pawn[mover] = to
    travelling:
      text: Travel from one nursery to another.
      move: travel(to in nursery - here)
      require: here in nursery
      do: pawn[mover] = to
    building:
      text: Discard the chart of your place to build a nursery there, if one is left. The builder needs no chart.
      move: build
      require: here not in nursery and spare(nursery) > 0 and (role[mover] == builder or local_chart != none)
      do: |
        if role[mover] != builder: put(local_chart, discards)
        put(nursery, here)
    pruning:
      text: Prune one cube from your place. If its remedy is known, or you are the pruner, take all of that blight.
      move: prune(blight in blights)
      require: cubes[blight][here] > 0
      do: cubes[blight][here] -= cubes[blight][here] if blight in cured or role[mover] == pruner else 1
    giving:
      text: Give the chart of your place to a player who is there too. The courier may give any chart.
      move: give(card in hand[mover] & chart, friend in others)
      require: pawn[friend] == here and (card.place == here or role[mover] == courier)
      do: put(card, hand[friend])
    taking:
      text: Take a chart from a player who could give it to you.
      move: take(friend in others, card in hand[friend] & chart)
      require: pawn[friend] == here and (card.place == here or role[friend] == courier)
      do: put(card, hand[mover])
    curing:
      text: At a nursery, discard four charts of one blight to cure it. The botanist needs only three.
      move: cure(blight in blights - cured)
      require: here in nursery and count(hand[mover] & blight) >= needed
      do: |
        put(choose(hand[mover] & blight, "Discard the charts", count=needed), discards)
        cured += blight
    resting:
      text: You may rest, and give up the actions that you have left.
      move: rest
    four-actions:
      text: You have four actions a turn.
      after: [walk, ride, fly, travel, build, prune, give, take, cure]
      do: |
        actions -= 1
        if actions > 0: again()
    events:
      text: Before any action, you may play an event from anyone's hand.
      move: play(card in hand & event)
      do: |
        put(card, discards)
        card.effect()
        again()
    drawing:
      text: After your actions, draw two cards. A storm is discarded, and takes effect at once.
      after: turn_end
      do: |
        out_of_cards = count(deck) < 2
        test_endings()
        for time in 1..2:
          let card = deal(1, from=deck, to=hand[mover])
          if card == storm:
            put(card, discards)
            storming
    storming:
      text: In a storm, the place of the bottom threat is struck three times. Then the threats that have been turned up are shuffled, and put on top.
      stage: storming
      do: |
        strike(deal(1, from=threats, to=struck, bottom=true).place, 3)
        put_on_top(struck, threats)
    hand-limit:
      text: Whoever gets an eighth card discards one at once.
      after: entering hand
      when: card != storm and count(hand[owner]) > 7
      do: put(choose(hand[owner], "Discard a card", by=owner), discards)
    spreading:
      text: Then turn up as many threats as the rate, and strike each place once. The rate is 2, then 3 from the third storm, and 4 from the fifth.
      after: turn_end
      do: |
        if not calm:
          for time in 1..rate:
            strike(deal(1, from=threats, to=struck, refill=struck).place, 1)
        calm = false
    infecting:
      text: A place that is struck gets a cube of its blight. If it has three already, it breaks out instead, but only once in a chain.
      stage: infect(place, blight)
      do: |
        if cubes[blight][place] < 3:
          cubes[blight][place] += 1
        elif place not in burst:
          break_out(place, blight)
    breaking-out:
      text: Count each outbreak.
      stage: break_out(place, blight)
      do: |
        burst += place
        outbreaks += 1
        test_endings()
    chain:
      text: An outbreak puts a cube of that blight on each neighbour, which may break out in turn.
      after: break_out
      do: |
        for neighbour in adjacent(place):
          infect(neighbour, blight)
    keeping:
      text: No cube is added where the keeper stands, or next to it.
      carried_by: keeper
      while_in: role
      ahead: infect
      when: place in pawn[controller] | adjacent(pawn[controller])
      do: cancel()
    victory:
      text: You all win when all three blights are cured.
      end: cured == blights
      winner: players
    overrun:
      text: You all lose at the eighth outbreak.
      end: outbreaks == 8
      loser: players
    no-cubes:
      text: You all lose if a blight needs more than its 20 cubes.
      end: any(supply(blight) < 0 for blight in blights)
      loser: players
    no-time:
      text: You all lose if you must draw, and there are not two cards left.
      end: out_of_cards
      loser: players
  implicit:
    seven-at-most:
      text: Nobody keeps more than seven cards.
      invariant: all(count(hand[player]) <= 7 for player in players)
    different-roles:
      text: No two players have the same role.
      invariant: all(role[one] != role[other] or role[one] == none for one in players for other in players - one)
    threats-apart:
      text: No threat ever leaves the threat deck and its discards.
      invariant: cards & threat == threats | struck
strategies:
  diligent:
    text: Cure when you can, prune the worst, and otherwise head for trouble.
    moves:
      - cure
      - walk if ready by lowest distance(to, nursery)
      - prune by highest cubes[blight][here]
      - walk by highest sum(cubes[blight][to] for blight in blights)
      - Discard a card:
          - anything if answer in chart by lowest count(hand[mover] & answer.place.blight)
examples:
  a flight costs one chart:
    set: put([elder_green, elder_green], hand[ann])
    play: fly Yarrow
    expect: pawn[ann] == Yarrow and count(hand[ann]) == 1 and count(threats) == 21
  the fourth action ends the turn:
    set: put([Pippin, Vetch], deck)
    play: walk Fallow, walk Damson, walk Pippin, walk Damson
    legal: Pippin, Vetch
  an event is free:
    set: put(still_night, hand[bo])
    play: play Still Night
    expect: actions == 4 and to_move == ann and calm
  two places break out once each:
    set: |
      put([Pippin, Vetch], deck)
      cubes[rust][Applegarth] = 3
      cubes[rust][Damson] = 3
    play: rest, Pippin, Vetch, Applegarth Threat, Yarrow Threat
    expect: outbreaks == 2 and cubes[rust][cider_mill] == 2 and cubes[rust][Pippin] == 1
  the keeper guards the next place:
    set: |
      put([Pippin, Vetch], deck)
      role[bo] = keeper
    play: rest, Pippin, Vetch, Fallow Threat, Yarrow Threat
    expect: sum(cubes[rust]) == 0 and cubes[canker][Yarrow] == 1
  a storm strikes the bottom threat and brings the others back:
    set: |
      put([storm, Vetch], deck)
      put_beneath(osier_threat, threats)
      put(sloe_threat, struck)
    play: rest, Storm, Osier Threat, Vetch
    expect: cubes[mildew][Osier] == 3
    legal: Osier Threat, Sloe Threat
  the botanist cures with three:
    set: |
      role[ann] = botanist
      cured = [rust, mildew]
      put([Pippin, Vetch, Sloe], hand[ann])
    play: cure canker, all
    winner: players
  the eighth outbreak loses:
    set: |
      put([Pippin, Vetch], deck)
      outbreaks = 7
      cubes[canker][Yarrow] = 3
    play: rest, Pippin, Vetch, Yarrow Threat
    ending: overrun
    payoff: {ann: -1, bo: -1}
  an empty deck loses:
    set: put(Vetch, deck)
    play: rest
    ending: no-time
