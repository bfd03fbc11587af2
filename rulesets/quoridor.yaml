format: 1
name: Quoridor
about: Race your pawn to the far side of the board, and build walls to send others the long way round.
players: {names: [south, north, west, east], count: 2 or 4}
board: {grid: 9x9, edges: walls, vertices: true}
pieces:
  pawn: {south: S, north: N, west: W, east: E, shape: disc}
  wall: {look: █, letter: "=", shape: block, colour: brown}
tables:
  seats: |
    player | home | ahead
    south  | e1   | up
    north  | e9   | down
    west   | a5   | right
    east   | i5   | left
  lies: |
    lie | side (direction)
    h   | up
    v   | right
state:
  walls_left: {per: player, type: 0..10, start: 20 // count(players)}
define:
  goal(player): border(player.ahead)
  steps_to_go(player): distance(player.pawn, goal(player), walls=wall)
  landings(way): |
    let near = shift(mover.pawn, way, walls=wall)
    let beyond = shift(near, way, walls=wall)
    return empty & (near if near in empty else beyond if any(beyond) else adjacent(near, walls=wall))
  shuts_in(player, added): |
    # To save a search: a wall encloses nothing unless it meets others, or the rim, in two places.
    let ends = added.vertices
    if count(ends & wall.vertices) + count(count(end.cells) < 4 for end in ends) < 2:
      return false
    return distance(player.pawn, goal(player), walls=wall | added) == unreachable
  # For the strategies.
  lead: min(steps_to_go(player) for player in others) - steps_to_go(mover)
evaluation: walls_left[player] - steps_to_go(player)
display:
  colour: cream
  players: {south: red, north: blue, west: green, east: purple}
  each_player: {walls left: "walls_left[player]", steps to go: steps_to_go(player)}

rules:
  constitutive:
    opening:
      text: Each pawn starts in the middle of its own side. The players share twenty walls equally.
      setup: |
        for player in players:
          put(player.pawn, player.home)
    seating:
      text: South begins, and play goes clockwise.
      with: count(players) == 4
      setup: turn_order = [south, west, north, east]
    stepping:
      text: >
        On your turn, step to the next square in a row or column, but never through a wall. If a pawn
        is there, jump straight over it; or, if a wall or the rim is behind it, land on either side of it.
        You may not jump two pawns.
      move: step(to in [landings(way) for way in orthogonal])
      notation: "{to}"
      prompt: Move your pawn
      told: "{mover} moves to {to}."
      do: move(first(mover.pawn), to)
    building:
      text: >
        Or build one of your walls, two squares long, where it crosses no other. The wall `e3h` lies
        above e3 and f3, and `e3v` to the right of e3 and e4.
      move: build(lie in lies, cell in a1..h8)
      notation: "{cell}{lie}"
      prompt: Build a wall
      told: "{mover} builds a wall at {cell}{lie}."
      when: walls_left[mover] > 0
      require: barrier(cell, lie.side) in empty
      do: |
        put(wall, barrier(cell, lie.side))
        walls_left[mover] -= 1
    open-road:
      text: A wall must leave every pawn some way to its far side.
      restrict: build
      require: not any(shuts_in(player, barrier(cell, lie.side)) for player in players)
    boxed-in:
      text: A player who can neither step nor build misses the turn.
      with: count(players) == 4
      skip: not can(to_move)
    arriving:
      text: The first pawn to reach its far side wins.
      end: mover.pawn in goal(mover)
      winner: mover
  implicit:
    twenty-walls:
      text: Every wall is either in a player's hand or on the board, where it stays.
      invariant: sum(walls_left) + count(wall & edges) // 2 == 20

strategies:
  runner:
    text: Take the shortest way to your far side, and build nothing.
    moves:
      - step by lowest afterwards(steps_to_go(mover))
  mason:
    text: As runner, but when you are behind, build the wall that gains you most.
    moves:
      - build if lead < 0 and afterwards(lead) > lead by highest afterwards(lead)
    otherwise: runner

examples:
  a wall stops a pawn, and no wall overlaps or crosses another:
    play: e1h, a8h
    allow: [d1, f1, c1h, g1h, d1v, f1v]
    refuse: {e2: stepping, e1v: building, d1h: building, f1h: building}
  a wall may pass between two that meet end to end:
    play: c4h, e4h
    allow: [d4v]
  a pawn jumps straight over another:
    play: e2, e8, e3, e7, e4, e6, e5
    allow: [e4]
    refuse: {e5: stepping, d5: stepping}
  with a wall behind it, the jump goes to either side:
    play: e2, e8, e3, e7, e4, e6, e5, e6h
    allow: [d6, f6]
    refuse: {e7: stepping}
  no pawn may be shut in:
    play: d1v, e1v
    refuse: {e2h: open-road, d2h: open-road}
  not even by a wall that meets one other and the rim:
    play: d7h, d8v
    refuse: {e8v: open-road}
  the far side wins:
    play: e2, d9, e3, c9, e4, d9, e5, c9, e6, d9, e7, c9, e8, d9, e9
    winner: south
  four players have five walls each, and go clockwise:
    players: 4
    play: e2, b5, e8, h5
    expect: walls_left[east] == 5 and to_move == south
  nobody jumps two pawns, and a player with no move misses the turn:
    players: 4
    set: |
      move(e1, a1)
      move(a5, a2)
      move(e9, a3)
      put(wall, barrier(a1, right))
      walls_left[south] = 0
      walls_left[north] = 9
    to_move: east
    play: h5
    expect: to_move == west
  a player may build their last wall, and then no more:
    players: 4
    play: >
      a1h, c1h, e1h, g1h, a3h, c3h, e3h, g3h, a6h, c6h, e6h, g6h, a8h, c8h, e8h, g8h, a2h, b5, d9, h5
    expect: walls_left[south] == 0
    refuse: {c2h: building}
