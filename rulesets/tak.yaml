format: 1
name: Tak
about: Lay stones and spread stacks of them, to build a road from one side of the board to the other.
players: [white, black]
options:
  size: {text: The width of the board., range: 3..6, default: 5}
board: {grid: size x size}
pieces:
  flat:
    text: A stone that lies flat.
    white: ○
    black: ●
    copies: stones[size]
    stacks: true
  wall: {text: A stone that stands on its edge., white: △, black: ▲, letter: S, side_of: flat}
  capstone:
    text: Only boards of five and six have one.
    white: ◇
    black: ◆
    copies: 1 if size >= 5 else 0
    stacks: true
define:
  stones: {3: 10, 4: 15, 5: 21, 6: 30}
  arrow: {up: '"+"', down: '"-"', left: '"<"', right: '">"'}
  initial: {flat: '""', wall: '"S"', capstone: '"C"'}
  opening: spare(opponent.flat) == stones[size]
  paving(player): owned(player) - wall
  has_road(player): >
    connects(paving(player), row(1), row(size))
    or connects(paving(player), column(1), column(size))
  open_run(from, way): count(ray(from, way, cells - wall - capstone))
  flattens(from, way, drops): >
    from in capstone and last(drops.parts) == 1 and next(from, way, drops.length) in wall
  # For the strategies.
  stretch(player): max(count(group) for group in groups(paving(player)))
score: count(player.flat)
evaluation: 3 * count(player.flat) + count(adjacent(paving(player)) & paving(player))
display: {panel: {}}

rules:
  constitutive:
    placing:
      text: >
        On your turn, you may put a piece from your reserve on an empty square: a flat stone, a
        stone standing as a wall (S), or your capstone (C).
      move: place(kind in reserve(mover), cell in empty)
      notation: "{initial[kind]}{cell}"
      do: put(piece(opponent if opening else mover, kind), cell)
    first-turns:
      text: On their first turn, each player lays one of the opponent's stones flat.
      restrict: place
      when: opening
      require: kind == flat
    spreading:
      text: >
        Or, after your first turn, lift pieces off a stack that you top, no more than the board is
        wide. Carry them in a straight line, and drop one or more from the bottom on each square.
        So `3c3>12` lifts three from c3, goes right, and drops one and then two.
      move: spread(from in mine, way in orthogonal, drops in portions(min(height(from), size)))
      prompt: Move a stack
      when: not opening
      notation: "{drops.total}{from}{arrow[way]}{drops}"
      do: |
        let here = from
        let held = drops.total
        for dropped in drops.parts:
          let onto = next(here, way)
          if onto in wall:
            put(onto.owner.flat, onto)
          carry(here, onto, held)
          here = onto
          held -= dropped
    blocking:
      text: >
        Nothing may be dropped off the board, on a capstone or on a wall, except that a capstone by
        itself may end its move on a wall, which it flattens.
      restrict: spread
      require: >
        drops.length <= open_run(from, way)
        or drops.length == open_run(from, way) + 1 and flattens(from, way, drops)
    road:
      text: >
        You win when the flat stones and capstones that you have on top join opposite sides of the
        board. If one move makes a road for each player, the player who made it wins.
      end: has_road(mover) or has_road(opponent)
      winner: mover if has_road(mover) else opponent
      overrides: flat-count
    flat-count:
      text: >
        Otherwise, when the board is full or a player has no pieces left, whoever has more flat
        stones on top wins.
      end: not any(empty) or any(spare(player) == 0 for player in players)
      winner: highest(score)
  implicit:
    no-captures:
      text: Spreading a stack takes no piece off the board.
      after: spread
      invariant: sum(height(cell) for cell in cells) == before(sum(height(cell) for cell in cells))

strategies:
  paver:
    text: Finish a road if you can, and otherwise lay a flat stone that lengthens your largest group.
    moves:
      - place if afterwards(has_road(mover))
      - place if kind != wall by highest afterwards(stretch(mover))
  blocker:
    text: As paver, but take any square on which your opponent could finish a road.
    moves:
      - anything if afterwards(has_road(mover))
      - place if supposing(put(opponent.flat, cell), has_road(opponent))
    otherwise: paver

examples:
  each begins by laying the other's stone:
    play: a1, e5
    expect: a1.piece == black.flat and e5.piece == white.flat
  the first stone lies flat:
    refuse: {Sa1: first-turns, Ca1: first-turns}
  a stack is spread from the bottom:
    options: {size: 4}
    position: |
      .    .  .  .
      .    .  .  .
      .    .  .  .
      ●○●△ ●  .  .
    play: 3a1>12
    expect: |
      a1.piece == black.flat and height(a1) == 1
      b1.piece == white.flat and height(b1) == 2
      c1.stack[1] == black.flat and c1.stack[2] == white.wall
  no more are lifted than the board is wide:
    options: {size: 3}
    position: ". . . / . . . / ●●●○ . ."
    allow: 3a1+21
    refuse: {3a1+111: blocking}
  only a capstone by itself flattens a wall:
    position: |
      .  .  .  .  .
      .  .  .  .  .
      ◆  .  .  .  .
      .  .  .  .  .
      ○◇ .  ▲  ○  .
    allow: [2a1>11, 2a1+2]
    refuse: {2a1+11: blocking, 1d1<1: blocking}
  the wall then lies flat:
    position: 5/5/5/5/◇▲3
    play: 1a1>1
    expect: b1.stack[1] == black.flat and b1.piece == white.capstone
  walls are no part of a road:
    options: {size: 3}
    position: ●●1/3/○○1
    play: Sc1, c3
    winner: black
  a move that makes both roads wins:
    options: {size: 3}
    position: ". . . / ● ● ●○ / ○ ○ ."
    play: 1c2-1
    ending: road
    winner: white
  a full board is won by flats:
    options: {size: 3}
    position: ○●○/●▲●/○△1
    play: c1
    ending: flat-count
    winner: white
  the reserves for a board of five:
    play: a1, e5
    expect: spare(white.flat) == 20 and spare(white.capstone) == 1
  the reserves for a board of three:
    options: {size: 3}
    expect: spare(white) == 10
  the reserves for a board of four:
    options: {size: 4}
    expect: spare(white) == 15
  the reserves for a board of six:
    options: {size: 6}
    expect: spare(white) == 31
  no stack moves on a first turn:
    play: a1
    refuse: {1a1>1: spreading}
  a road may run up the board:
    options: {size: 3}
    position: 3/○1●/○1●
    play: a3
    ending: road
    winner: white
  a move that uncovers only the other's road loses:
    options: {size: 3}
    position: ". . . / ● ● ●○ / . . ."
    play: 1c2-1
    winner: black
  the last piece of a reserve ends the game:
    options: {size: 3}
    position: ". . ● / . . . / ○○○○○○○○○ . ."
    play: b2
    ending: flat-count
    winner: white
  a road must reach the first row and the first column:
    options: {size: 3}
    position: 1○○/1○○/3
    allow: a1
  you place from your own reserve:
    position: 5/5/5/●4/◆○3
    allow: Cc1
