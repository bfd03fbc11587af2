format: 1
name: Banquet
about: Take a dish and pass the rest along. Over three courses, make the best meal of what reaches you.
players: {names: [ada, bram, cleo, dev, esme], count: 2..5, default: 3}
cards:
  rows:
    oyster:
      text: Every second oyster scores 5.
      copies: 14
      colour: sky
      points(nth): 5 if nth % 2 == 0 else 0
    skewer:
      text: Every third skewer scores 10.
      copies: 13
      colour: orange
      points: 10 if nth % 3 == 0 else 0
    olive:
      text: Your first olive scores 1, your second 2, and so on up to 4 each.
      copies: 13
      colour: green
      points: min(nth, 4)
    cheese:
      text: Your first cheese scores 4. Each one after it loses you 2.
      copies: 7
      colour: yellow
      points: 4 if nth == 1 else -2
    quail: {text: A roast that scores 1., copies: 5, colour: brown, type: roast, points: 1}
    goose: {text: A roast that scores 2., copies: 9, colour: brown, type: roast, points: 2}
    boar: {text: A roast that scores 3., copies: 5, colour: brown, type: roast, points: 3}
    gravy:
      text: Your next roast scores three times as much, and uses this up.
      copies: 6
      colour: wood
      while_in: table
      ahead: serve
      when: player == controller and dish in roast and multiple == 1
      do: |
        multiple = 3
        put(this, cleared)
    tongs:
      text: At a later pick you may take two dishes. If you do, pass this on with the hand.
      copies: 4
      colour: silver
      while_in: table
      adjust: reach
      when: player == controller
      to: 2
    cup: {text: One measure of wine for the toast., copies: 5, colour: purple, wine: 1}
    jug: {text: Two measures of wine for the toast., copies: 9, colour: purple, wine: 2}
    cask: {text: Three measures of wine for the toast., copies: 6, colour: purple, wine: 3}
    cake: {text: Keep this for dessert, after the third course., copies: 10, colour: pink}
piles:
  kitchen: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  table: {per: player}
  cleared: {seen_by: nobody}
state:
  course: 0..3
  score: {per: player}
define:
  hand_size: 12 - count(players)
  reach(player): 1
  measures(player): sum(card.wine for card in table[player])
  cakes(player): table[player][cake]
  share(points, among): |
    for player in among:
      score[player] += points // count(among)
evaluation: >
  2 * score[player] + 2 * measures(player) + 4 * cakes(player) + 4 * table[player][gravy]
  + 4 * (table[player][oyster] % 2) + 5 * (table[player][skewer] % 3)
display:
  panel: {course: course}
  sheets:
    tally: {wine: measures(player), cakes: cakes(player), points: "score[player]"}

flow:
  text: >
    There are three courses, and then dessert. In each course hands are dealt, and then picked from and
    passed on until they are empty. A toast follows, and the table is cleared.
  do: |
    for round in 1..3:
      dealing
      for pick in 1..hand_size:
        picking
        passing
      toasting
      clearing
    dessert

rules:
  constitutive:
    dealing:
      text: >
        Each of the three courses begins with a deal: ten cards each for two players, and one fewer
        for each further player.
      stage: dealing
      do: |
        course += 1
        deal(hand_size, from=kitchen, to=hand)
    picking:
      text: All at once, everyone picks a dish from their hand in secret, and then serves it.
      stage: picking
      do: |
        for player in together(players):
          let dishes = choose(hand[player], "Take a dish", count=1..reach(player), ordered=true)
          for dish in dishes:
            serve(dish, player)
          if count(dishes) == 2:
            put(tongs, hand[player], from=table[player])
    serving:
      text: A dish that you serve goes on your table, and scores what it says.
      stage: serve(dish, player, multiple=1)
      do: |
        put(dish, table[player], from=hand[player])
        let points = multiple * dish.points(table[player][dish])
        score[player] += points
        if points == 0: say("{player} serves {dish}.")
        else: say("{player} serves {dish}, which scores {points}.")
    passing:
      text: >
        Hands then pass to the next player, or in the second course to the one before. Picking goes
        on until they are empty.
      stage: passing
      do: pass_round(hand, seats=-1 if course == 2 else 1)
    toasting:
      text: >
        A course ends with a toast. The most wine scores 6 and the next most 3, but you must have
        some. Players who tie share the points, rounded down, and a tie for most leaves no second prize.
      stage: toasting
      do: |
        let drinkers = [player for player in players if measures(player) > 0]
        let leaders = joint_highest(measures, drinkers)
        share(6, leaders)
        if count(leaders) == 1:
          share(3, joint_highest(measures, drinkers - leaders))
    clearing:
      text: After the toast, everything but cake is cleared from the tables.
      stage: clearing
      do: |
        for player in players:
          put(table[player] - cake, cleared)
    dessert:
      text: >
        After the third course, those with the most cake share 6 points, rounded down. With three
        or more players, those with the least share a loss of 6 in the same way.
      stage: dessert
      do: |
        share(6, joint_highest(cakes))
        if count(players) > 2:
          for player in joint_lowest(cakes):
            score[player] -= 6 // count(joint_lowest(cakes))
    ending:
      text: After dessert, the highest score wins. A tie goes to the most cake, or else is shared.
      end: flow_ended
      winner: joint_highest(cakes, joint_highest(score))
  implicit:
    even-hands:
      text: No hand is ever more than one card larger than another.
      invariant: all(count(hand[player]) <= count(hand[seat_after(player)]) + 1 for player in players)
    no-table-talk:
      text: Say nothing of the hands that you have seen.

strategies:
  greedy:
    text: Take whatever scores most at once.
    moves:
      - Take a dish: anything by highest answer.points(table[mover][answer] + 1)
  planner:
    text: Take gravy early and the best roast after it, finish your sets, and do not forget dessert.
    moves:
      - Take a dish:
          - anything if answer in goose | boar and gravy in table[mover] by highest answer.points(1)
          - anything if answer.points(table[mover][answer] + 1) >= 4 by highest answer.points(table[mover][answer] + 1)
          - gravy if gravy not in table[mover] and count(hand[mover]) > 5
          - boar
          - cake if cakes(mover) <= min(cakes(player) for player in others)
          - oyster if count(hand[mover]) > 3
          - cask if measures(mover) <= max(measures(player) for player in others)
    otherwise: greedy
playouts: planner

examples:
  hands are passed on:
    players: 2
    stage: picking
    set: |
      put([boar, cup], hand[ada])
      put([olive, cake], hand[bram])
    play: boar, olive
    expect: score[ada] == 3 and cake in hand[ada] and cup in hand[bram]
  sets score as they are completed:
    players: 2
    stage: picking
    set: |
      put([oyster, cup], hand[ada])
      put([skewer, cup], hand[bram])
      put(oyster, table[ada], from=kitchen)
      put(skewer, table[bram], from=kitchen)
    play: oyster, skewer
    expect: score[ada] == 5 and score[bram] == 0
  one gravy triples one roast:
    players: 2
    stage: picking
    set: |
      put([boar, cup], hand[ada])
      put([goose, cake], hand[bram])
      put([gravy, gravy], table[ada])
    play: boar, goose
    expect: score[ada] == 9 and score[bram] == 2 and table[ada][gravy] == 1
  tongs take two in order and are passed on:
    players: 2
    stage: picking
    set: |
      put([boar, gravy, cup], hand[ada])
      put([olive, cake, jug], hand[bram])
      put(tongs, table[ada])
    play: gravy, boar, cake
    expect: score[ada] == 9 and [tongs, cup] in hand[bram] and tongs not in table[ada]
  a tie for the most wine leaves no second prize:
    stage: toasting
    set: |
      put(cask, table[ada])
      put([cup, jug], table[bram])
      put(cup, table[cleo], from=kitchen)
    expect: score[ada] == 3 and score[bram] == 3 and score[cleo] == 0
  there is no prize without wine:
    stage: toasting
    set: put([cup, cake], table[ada])
    expect: score[ada] == 6 and score[bram] == 0 and cake in table[ada] and cup in cleared
  the least cake shares a loss and the most breaks a tie:
    stage: dessert
    set: |
      put(cake, table[ada])
      score[bram] = 9
    expect: score[ada] == 6 and score[bram] == 6 and score[cleo] == -3
    winner: ada
  three players are dealt nine cards each:
    set: course = 2
    stage: dealing
    play: |
      oyster, oyster, oyster, oyster, oyster, oyster, oyster, oyster, oyster
      skewer, skewer, skewer, skewer, skewer, skewer, skewer, skewer, skewer
      olive, olive, olive, olive, olive, olive, olive, olive, olive
    legal: oyster, skewer, olive
    expect: count(hand[cleo]) == 9 and course == 3
  in the first course hands pass to the next player:
    stage: picking
    set: |
      course = 1
      put([oyster, cup], hand[ada], from=kitchen)
      put([cheese, jug], hand[bram], from=kitchen)
      put([olive, cask], hand[cleo], from=kitchen)
    play: oyster, cheese, olive
    expect: score[ada] == 0 and score[bram] == 4 and score[cleo] == 1 and cup in hand[bram]
  in the second they pass to the one before:
    stage: passing
    set: |
      course = 2
      put([oyster, cup], hand[ada], from=kitchen)
      put([cheese, jug], hand[bram], from=kitchen)
      put([olive, cask], hand[cleo], from=kitchen)
    expect: cup in hand[cleo]
  a third skewer, a second cheese and a fifth olive:
    stage: picking
    set: |
      put([skewer, cup], hand[ada], from=kitchen)
      put([cheese, jug], hand[bram], from=kitchen)
      put([olive, cask], hand[cleo], from=kitchen)
      put(2 skewer, table[ada], from=kitchen)
      put(cheese, table[bram], from=kitchen)
      put(4 olive, table[cleo], from=kitchen)
    play: skewer, cheese, olive
    expect: score[ada] == 10 and score[bram] == -2 and score[cleo] == 4
  gravy waits for a roast, and tongs that take one dish stay:
    stage: picking
    set: |
      put([olive, cup], hand[ada], from=kitchen)
      put([quail, jug], hand[bram], from=kitchen)
      put([goose, cask], hand[cleo], from=kitchen)
      put(gravy, table[ada], from=kitchen)
      put(tongs, table[cleo], from=kitchen)
    play: olive, quail, goose, done
    expect: score[ada] == 1 and score[bram] == 1 and gravy in table[ada] and reach(cleo) == 2
  the next most wine scores 3:
    stage: toasting
    set: |
      put(cask, table[ada])
      put(jug, table[bram])
      put(cup, table[cleo])
    expect: score[ada] == 6 and score[bram] == 3 and score[cleo] == 0
  the highest score wins, whatever the cake:
    stage: dessert
    set: |
      put(2 cake, table[ada], from=kitchen)
      put(cake, table[bram], from=kitchen)
      score[cleo] = 13
    expect: score[cleo] == 7
    winner: cleo
  two players lose nothing for the least cake:
    players: 2
    stage: dessert
    set: put(cake, table[ada])
    expect: score[ada] == 6 and score[bram] == 0
