format: 1
name: Skirmish
about: Two bands hunt each other's captain through woods and marsh, and see only what their own troops see.
players: [red, blue]
options:
  rounds: {text: How many turns each player has., range: 5..60, default: 20}
board:
  map: |
    ...w.....
    .w...m.w.
    ...r.m...
    ww.....r.
    ..m.t.m..
    .r.....ww
    ...m.r...
    .w.m...w.
    .....w...
  legend: {w: woods, m: marsh, r: rocks, t: tower}
units:
  per: player
  seen_by: "[player for player in players if player == owner or watches(player, cell)]"
  table: |
    unit    | copies | health | pace | range | damage | sight | worth | text
    captain | 1      | 6      | 2    | 1     | 3      | 3     | 0     | The band is lost without them.
    pikeman | 2      | 5      | 2    | 1     | 2      | 2     | 2     | Slow, and hard to bring down.
    archer  | 2      | 3      | 2    | 3     | 2      | 3     | 3     | Strikes from afar.
    rider   | 1      | 4      | 4    | 1     | 3      | 4     | 4     | Fast, and sees far.
state:
  life: {per: unit, type: 0..6, start: unit.health}
  has_struck: {per: unit, type: flag, lasts: turn}
  orders: {type: 0..2, start: 2, lasts: turn}
  rounds_left: {type: 0..60, start: rounds}
  tower_points: {per: player, type: 0..60}
define:
  toil(cell): 3 if cell in marsh else 2 if cell in woods else 1
  apart(one, other): abs(one.row - other.row) + abs(one.column - other.column)
  in_view(from, to, steps): apart(from, to) <= steps and in_sight(from, to, cells - woods - rocks)
  watches(player, cell): >
    any(unit.cell != none and in_view(unit.cell, cell, 1 if cell in woods else unit.sight)
    for unit in units & player)
  spotted: "[cell for cell in theirs if watches(mover, cell)]"
  marches(unit): reach(unit, within=unit.pace, cost=toil, through=cells - rocks - spotted) - mine
  hurt(unit, wounds): |
    life[unit] = max(life[unit] - wounds, 0)
    if life[unit] == 0:
      destroy(unit)
  # For the strategies.
  nearer(from, to, goal): distance(from, goal) - distance(to, goal)
score: tower_points[player] + sum(unit.worth for unit in destroyed - player)
evaluation: 4 * score(player) + sum(life[unit] for unit in units & player)
display:
  colour: cream
  tints: {green: woods, sky: marsh, grey: rocks, gold: tower}
  label: >
    "woods" if cell in woods else "marsh" if cell in marsh else "rocks" if cell in rocks
    else "tower" if cell in tower else ""
  panel: {orders left: orders, rounds left: rounds_left}

rules:
  constitutive:
    mustering:
      text: The bands start at opposite sides of the field.
      setup: |
        deploy(red.captain, e1)
        deploy(red.pikeman, [d1, e2])
        deploy(red.archer, [c1, g1])
        deploy(red.rider, h1)
        deploy(blue.captain, e9)
        deploy(blue.pikeman, [e8, f9])
        deploy(blue.archer, [c9, g9])
        deploy(blue.rider, b9)
    fog:
      text: >
        You see an enemy that is next to one of your units, or within its sight along a straight line
        that crosses no woods or rocks. An enemy in woods is seen only from next to it.
      see: watches
    marching:
      text: >
        Order a unit to march, in secret, as far as its pace allows. A step across or along costs 1,
        into woods 2 and into marsh 3. Rocks, and enemies that you can see, bar the way.
      move: march(from in mine, to in marches(from.unit))
      notation: "{from} {to}"
      seen_by: mover
      do: |
        if to in empty:
          put(from.unit, to)
        else:
          hurt(from.unit, 2)
          say("The march runs into an ambush.")
    ambush:
      text: A unit that marches onto an unseen enemy stays where it was, and loses 2 life.
      see: marching
    attacking:
      text: >
        Or order a unit to attack an enemy that you can see, within its range and in a clear line.
        The enemy loses life equal to its damage, or 1 less in woods, and falls when it has none.
      move: attack(from in mine, to in spotted)
      require: in_view(from, to, from.unit.range)
      notation: "{from} x {to}"
      do: |
        has_struck[from.unit] = true
        hurt(to.unit, from.unit.damage - (1 if to in woods else 0))
    one-blow:
      text: No unit attacks twice in a turn.
      restrict: attack
      require: not has_struck[from.unit]
    waiting:
      text: Or you may let an order go unused.
      move: wait
      seen_by: mover
    two-orders:
      text: You give two orders on each turn. A round ends with blue's.
      after: moves
      do: |
        orders -= 1
        if orders > 0:
          again()
        elif mover == blue:
          rounds_left -= 1
    holding:
      text: You score a point for each turn that you end with a unit on the tower.
      after: turn_end
      when: tower in mine
      do: tower_points[mover] += 1
    rout:
      text: A band whose captain falls has lost.
      end: any(destroyed & captain)
      loser: first(destroyed & captain).owner
      overrides: nightfall
    nightfall:
      text: >
        When the rounds run out, the higher score wins. Each enemy that has fallen adds its worth to
        your score.
      end: rounds_left == 0
      winner: highest(score)
  implicit:
    no-crowding:
      text: Two units never share a square.
      invariant: count(occupied) == count(deployed)

strategies:
  hunter:
    text: Strike the captain, or else the weakest enemy in range. With nobody to strike, close in on any that you see.
    moves:
      - attack if to.unit in captain
      - attack by lowest life[to.unit]
      - march if from.unit not in captain and any(seen(theirs)) by highest nearer(from, to, seen(theirs))
      - march if from.unit not in captain by highest nearer(from, to, tower)
  keeper:
    text: Hold the tower, gather round it, and strike whoever comes near.
    moves:
      - attack if to.unit in captain
      - attack by lowest life[to.unit]
      - march if to in tower and from.unit not in captain
      - march if from not in tower and from.unit not in captain by highest nearer(from, to, tower)
      - wait

examples:
  woods and marsh slow a march:
    position: 4c4/9/9/9/9/9/9/2R6/4C4
    allow: [c2 c4, c2 a2, c2 e2]
    refuse: {c2 f3: marching, c2 b4: marching}
  an archer needs a clear line:
    position: 4c4/9/9/9/9/p1A6/9/2p1R4/4C4
    allow: c4 x c2
    refuse: {c4 x a4: attacking}
  woods hide a unit from all but its neighbours:
    position: 4c4/9/9/9/9/9/9/1p1A5/4C4
    expect: watches(red, c2) and not watches(red, b2)
    refuse: {d2 x b2: attacking}
  woods soften a blow:
    position: 4c4/9/9/9/9/9/9/1pR6/4C4
    play: c2 x b2
    expect: life[b2.unit] == 3
    refuse: {c2 x b2: one-blow}
  an ambush stops a march:
    position: 4c4/9/9/9/9/9/2R6/1p7/4C4
    play: c3 b2
    expect: c3.kind == rider and life[c3.unit] == 2
  the captain falls:
    position: 9/9/9/9/9/9/4c4/4R4/4C4
    set: life[e3.unit] = 3
    play: e2 x e3
    winner: red
  the bands muster:
    expect: |
      red.captain == e1 and red.pikeman == d1 | e2 and red.archer == c1 | g1 and red.rider == h1
      blue.captain == e9 and blue.pikeman == e8 | f9 and blue.archer == c9 | g9 and blue.rider == b9
  a step costs 1, into woods 2 and into marsh 3:
    position: 4c4/9/9/9/9/9/9/2R6/4C4
    expect: toil(a1) == 1 and toil(b2) == 2 and toil(d2) == 3
    refuse: {c2 e1: marching}
  rocks bar the way, and so does an enemy in sight:
    position: 4c4/9/9/9/9/9/4C4/4p4/R8
    allow: a1 d1
    refuse: {e3 f3: marching, e3 e2: marching, e3 e1: marching}
  a march moves the unit:
    play: e2 e4
    expect: e4.kind == pikeman and e2 in empty
  a pikeman strikes for 2:
    position: 4c4/9/9/9/9/9/9/9/Pr2C4
    play: a1 x b1
    expect: life[b1.unit] == 2 and to_move == red
  an archer reaches three steps:
    position: 4c4/9/9/9/9/9/9/9/A2rp1R1C
    allow: a1 x d1
    refuse: {a1 x e1: attacking}
  rocks block the view:
    position: 4c4/9/9/9/9/9/4C4/9/9
    expect: not watches(red, g3) and watches(red, b3) and not watches(blue, b3)
  two orders make a turn, and the tower scores as it ends:
    position: 4c4/9/9/9/4R4/9/9/9/4C4
    play: wait, wait, wait, wait
    expect: score(red) == 1 and score(blue) == 0 and rounds_left == 19 and to_move == red
  at nightfall the fallen count for their enemy:
    position: 4c4/9/9/9/9/9/9/9/Pr2C4
    set: |
      life[b1.unit] = 1
      rounds_left = 1
    play: a1 x b1, wait, wait, wait
    ending: nightfall
    winner: red
  woods block the view too:
    position: 4c4/9/9/9/9/9/9/C8/9
    expect: watches(red, b2) and not watches(red, c2)
