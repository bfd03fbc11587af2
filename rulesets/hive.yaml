format: 1
name: Hive
about: The tiles are the board. Place and move your bugs to surround the other queen.
players: [white, black]
options:
  tournament: {text: Whether the queen must wait until the second turn., default: on}
  turns: {text: How many turns each player has before the game is drawn., range: 10..1000, default: 200}
# The hive is never more than 22 tiles long, so on a table that wraps it never meets itself.
board: {grid: 24x24, tiles: hex, wrap: both, drawn: in-use}
pieces:
  queen: {white: Q, black: q, copies: 1}
  beetle: {white: B, black: b, copies: 2, stacks: true}
  grasshopper: {white: G, black: g, copies: 3}
  spider: {white: S, black: s, copies: 2}
  ant: {white: A, black: a, copies: 3}
define:
  placed: 11 - spare(mover)
  landings: |
    if not any(occupied):
      return l12 | nowhere
    if placed == 0:
      return adjacent(occupied)
    return adjacent(mine) - occupied - adjacent(theirs)
  holds_together(hive): flood(first(hive), hive) == hive
  crawled(region, hive):
    text: One step round the hive, with a tile on one side of the step and not on the other.
    is: |
      let found = nowhere
      for way in directions:
        let one = shift(hive, rotate(way, 2))
        let other = shift(hive, rotate(way, -2))
        found |= shift(region & (one | other) - (one & other), way)
      return found - hive
  ant_walk(from, hive): |
    let found = from | nowhere
    while crawled(found, hive) not in found:
      found |= crawled(found, hive)
    return found - from
  spider_walk(from, hive): >
    [crawled(second, hive) - step - from
    for step in crawled(from, hive) for second in crawled(step, hive) - from]
  climbs(from, way): |
    let level = max(height(from) - 1, height(next(from, way)))
    let one = height(next(from, rotate(way, 1)))
    let other = height(next(from, rotate(way, -1)))
    return min(one, other) <= level and max(level, one, other) > 0
  destinations(from): |
    let hive = occupied - from
    if from in queen:
      return crawled(from, hive)
    if from in ant:
      return ant_walk(from, hive)
    if from in spider:
      return spider_walk(from, hive)
    if from in grasshopper:
      return [shift(ray(from, way, hive), way) - hive for way in directions]
    return [next(from, way) for way in directions if climbs(from, way)]
  queen_of(player): |
    if any(player.queen):
      return first(player.queen)
    return first(cell for cell in beetle if player.queen in cell.stack)
  besiegers(player): count(adjacent(queen_of(player)) & occupied)
  # For the strategies.
  siege: adjacent(queen_of(opponent))
evaluation: besiegers(seat_after(player))
display: {panel: {}}

rules:
  constitutive:
    placing:
      text: >
        On your turn, you may add a bug from your reserve. The first starts the hive, and the second
        touches it. Every later one must touch your own colour, and not the other.
      move: place(kind in reserve(mover), cell in landings)
      notation: "{kind} {cell}"
      do: put(piece(mover, kind), cell)
    late-queen:
      text: Your queen must be one of the first four bugs that you place.
      restrict: place
      when: placed == 3 and queen in reserve(mover)
      require: kind == queen
    early-queen:
      text: She may not be the first.
      with: tournament
      restrict: place
      when: placed == 0
      require: kind != queen
    moving:
      text: >
        Or, once your queen is placed, move a bug round the hive. The queen crawls one step, a spider
        just three without turning back, and an ant any number. A grasshopper jumps in a straight
        line over one or more tiles. A beetle goes one step, and may climb on top: a stack belongs
        to its top tile. Only a grasshopper can pass through a gap too narrow to slide through.
      move: lift(from in mine)
      prompt: Choose a piece to move
      told: "{mover} picks up the piece on {from}."
      when: queen not in reserve(mover)
      require: any(destinations(from))
      notation: "{from}"
      do: carry(from, choose(destinations(from), "Choose where it goes"))
    one-hive:
      text: The hive may never be split, even while a bug is moving.
      restrict: lift
      require: height(from) > 1 or holds_together(occupied - from)
    passing:
      text: A player who can neither place nor move must pass.
      skip: not can(mover)
    surrounding:
      text: You win when the other queen has tiles on all six sides. If both have, it is a draw.
      end: any(besiegers(player) == 6 for player in players)
      winner: lowest(besiegers)
      overrides: long-game
    long-game:
      text: A game that is not won within the agreed number of turns is drawn.
      end: times(place) + times(lift) >= 2 * turns
  implicit:
    connected:
      text: All the tiles touch, as one hive.
      invariant: holds_together(occupied)

strategies:
  besieger:
    text: Bring out your queen and then your ants, and move any bug that can reach the other queen.
    moves:
      - place if kind == queen
      - lift if from not in siege and from not in queen and any(destinations(from) & siege - occupied)
      - place if kind == ant and cell not in adjacent(queen_of(mover))
      - place if cell not in adjacent(queen_of(mover))
      - lift if from not in siege
      - Choose where: anything if answer in siege - occupied
  wary:
    text: As besieger, but with four tiles round your own queen, first move her or one of them away.
    moves:
      - lift if besiegers(mover) >= 4 and besiegers(opponent) < 5 and from in adjacent(queen_of(mover)) | queen_of(mover)
      - Choose where: never anything if answer in adjacent(queen_of(mover)) - siege
    otherwise: besieger

examples:
  later bugs touch only their own colour:
    play: ant l12, ant m12
    allow: [queen k12, spider l11, beetle k13]
    refuse: {queen m11: placing, l12: moving}
  the queen comes by the fourth turn:
    play: ant l12, ant m12, ant k12, ant n12, ant j12, ant o12
    allow: queen i12
    refuse: {spider i12: late-queen}
  a bug that holds the hive together stays:
    play: ant l12, ant m12, queen k12, queen n12
    allow: k12
    refuse: {l12: one-hive, ant k12: placing}
  a spider goes just three steps:
    play: ant l12, ant m12, queen k12, queen n12, spider j12, ant o12, j12
    legal: [m11, l13]
  a grasshopper jumps the whole line:
    play: ant l12, ant m12, queen k12, queen n12, grasshopper j12, ant o12, j12
    legal: p12
  a beetle takes over the stack that it tops:
    set: |
      put(white.queen, k12)
      put(black.queen, l12)
      put(white.beetle, m12)
      put(black.ant, l11)
    play: m12, l12
    expect: height(l12) == 2 and l12.owner == white and queen_of(black) == l12
  an ant cannot squeeze into a narrow gap:
    set: |
      put(black.ant, [k12, l11, m11])
      put(black.spider, [m12, l13])
      put(white.queen, n12)
      put(white.ant, o12)
    play: o12
    allow: k13
    refuse: {l12: moving, o12: moving}
  a queen is surrounded by tiles of either colour:
    set: |
      put(black.queen, l12)
      put(black.ant, [k12, l11, m11])
      put(white.spider, [m12, l13])
      put(white.queen, n12)
      put(white.ant, o12)
    play: o12, k13
    winner: white
  the first bug starts the hive, and may not be the queen:
    legal: [ant l12, beetle l12, grasshopper l12, spider l12]
    refuse: {queen l12: early-queen}
  the queen crawls one step:
    play: ant l12, ant m12, queen k12, queen n12, k12
    legal: [l11, k13]
  a beetle steps round the hive or on to it, but never away:
    play: ant l12, ant m12, queen k12, queen n12, beetle j12, ant o12, j12
    legal: [k11, j13, k12]
  a beetle on the ground cannot squeeze through a narrow gap:
    set: |
      put(black.ant, [k12, l11, m11])
      put(black.spider, [m12, l13])
      put(white.queen, n12)
      put(white.beetle, k13)
    play: k13
    allow: k12, l13
    refuse: {l12: moving}
  a beetle on top may leave, and step down anywhere:
    set: |
      put(white.queen, k12)
      put(black.queen, l12)
      put(black.ant, m12)
      put(white.beetle, l11)
    play: l11, l12, ant n12, l12
    legal: [k12, m12, l11, m11, k13, l13]
  five tiles round a queen are not enough:
    set: |
      put(black.queen, l12)
      put(black.ant, [k12, l11, m11])
      put(white.spider, [m12, l13])
      put(white.queen, n12)
    allow: ant o12
  the game is drawn when each has had 200 turns:
    times: {place: 20, lift: 378}
    set: |
      put(white.queen, k12)
      put(black.queen, l12)
    play: ant j12, ant m12
    ending: long-game
    winner: nobody
  the second player's queen comes by the fourth turn too:
    play: ant l12, ant m12, ant k12, ant n12, ant j12, ant o12, queen i12
    refuse: {spider p12: late-queen}
  a beetle on top may drop into a gap:
    set: |
      put(black.ant, [k12, l11, m11])
      put(white.queen, m12)
      put(white.beetle, l10)
      carry(l10, l11)
    play: l11
    allow: l12
  a player who can do nothing passes:
    set: |
      put(white.queen, l12)
      put(black.ant, [k12, m12])
    expect: to_move == black
  closing the ring round your own queen loses:
    set: |
      put(white.queen, l12)
      put(black.ant, [k12, l11, m11])
      put(white.spider, [m12, l13])
      put(black.queen, n12)
      put(white.ant, o12)
    play: o12, k13
    winner: black
