format: 1
name: Chess
about: The standard game. Draws by repetition and after fifty moves need no claim.
players: [white, black]
board:
  grid: 8x8
  regions:
    back_rank: {white: row(1), black: row(8)}
    pawn_rank: {white: row(2), black: row(7)}
    dark: "[cell for cell in cells if (cell.row + cell.column) % 2 == 0]"
pieces:
  pawn: {white: ♙, black: ♟}
  knight: {white: ♘, black: ♞, letter: N}
  bishop: {white: ♗, black: ♝}
  rook: {white: ♖, black: ♜}
  queen: {white: ♕, black: ♛}
  king: {white: ♔, black: ♚}
tables:
  officers: |
    kind   | initial (text) | worth
    knight | n              | 3
    bishop | b              | 3
    rook   | r              | 5
    queen  | q              | 9
state:
  may_castle: region  # the rooks that have not moved, while their king has not
  passed: cell  # the square that a pawn has just stepped over
  quiet: 0..100  # moves since a capture or a pawn's move
history:
  # A capture en passant makes a position different only if it is legal.
  positions: [board, to_move, may_castle, passed if can_take_in_passing else none]
define:
  forward: {white: up, black: down}
  strikes: {white: [up_left, up_right], black: [down_left, down_right]}
  one_step(from): shift(from, forward[mover]) & empty
  pawn_moves(from): >
    one_step(from) | one_step(one_step(from & pawn_rank[mover]))
    | shift(from, strikes[mover]) & (theirs | passed)
  two_aside(from): offset(from, 2, 0) | offset(from, -2, 0)
  towards(from, to): right if to.column > from.column else left
  attacked(squares, player): >
    any(owned(seat_after(player)) & (
      shift(squares, strikes[player]) & pawn
      | leaps(squares, 2, 1) & knight
      | slides(squares, diagonal) & (bishop | queen)
      | slides(squares, orthogonal) & (rook | queen)
      | shift(squares, directions) & king))
  in_check(player): attacked(first(player.king), player)
  can_take_in_passing: >
    passed != none and any(
      not supposing(passing(from), in_check(to_move))
      for from in to_move.pawn & shift(passed, strikes[seat_after(to_move)]))
  passing(from): |
    move(from, passed)
    remove(next(passed, forward[seat_after(to_move)]))
  go(from, to): |
    quiet = 0 if from in pawn or to in theirs else min(quiet + 1, 100)
    if quiet == 0:
      forget(positions)
    move(from, to)
# In tenths of a pawn: material, the middle of the board, pawns near the far side, and the king's place.
evaluation: |
  let rival = seat_after(player)
  let middle = (row(3) | row(4) | row(5) | row(6)) & (column(3) | column(4) | column(5) | column(6))
  let material = count(player.pawn) + sum(kind.worth * count(owned(player) & kind) for kind in officers)
  let placed = 2 * count(owned(player) & (knight | bishop) & middle) + count(player.pawn & middle)
  let ahead = count(player.pawn & (row(4) | row(5))) + 4 * count(player.pawn & (pawn_rank[rival] | shift(pawn_rank[rival], forward[rival])))
  let haven = back_rank[player] - column(4) - column(5) - column(6) if any(rival.queen) else middle
  return 10 * material + placed + ahead + 3 * count(player.king & haven) - count(owned(player) & (knight | bishop) & back_rank[player])
display:
  style: checkered
  panel: {}
  halos: {red: "[first(player.king) for player in players if in_check(player)]"}

rules:
  constitutive:
    array:
      text: Each side's pieces stand on its back rank, queen on her colour, with the pawns before them.
      setup: |
        for player in players:
          put(player.pawn, pawn_rank[player])
          put(player.rook, back_rank[player] & (column(1) | column(8)))
          put(player.knight, back_rank[player] & (column(2) | column(7)))
          put(player.bishop, back_rank[player] & (column(3) | column(6)))
          put(player.queen, back_rank[player] & column(4))
          put(player.king, back_rank[player] & column(5))
        may_castle = rook
    moving:
      text: White begins. Move one of your pieces to an empty square, or capture by moving onto an opposing one.
      move: step(from in mine, to in cells - mine)
      notation: "{from}{to}"
      do: go(from, to)
    pawn:
      text: A pawn steps straight forward, or two squares from where it starts. It captures diagonally.
      restrict: step
      when: from in pawn
      require: to in pawn_moves(from)
    knight:
      text: A knight leaps two squares one way and one the other.
      restrict: step
      when: from in knight
      require: to in leaps(from, 2, 1)
    bishop:
      text: A bishop slides along a diagonal, over empty squares.
      restrict: step
      when: from in bishop
      require: to in slides(from, diagonal)
    rook:
      text: A rook slides along a rank or file, over empty squares.
      restrict: step
      when: from in rook
      require: to in slides(from, orthogonal)
    queen:
      text: The queen slides along a rank, file or diagonal, over empty squares.
      restrict: step
      when: from in queen
      require: to in slides(from, directions)
    king:
      text: The king steps to a neighbouring square, or two squares sideways to castle.
      restrict: step
      when: from in king
      require: to in shift(from, directions) | two_aside(from)
    may-castle:
      text: >
        To castle, neither king nor rook may have moved, the squares between must be empty, and
        the king may not be in check or cross an attacked square.
      restrict: step
      when: from in king and to in two_aside(from)
      require: >
        any(slides(from, towards(from, to)) & may_castle & mine)
        and not attacked(from | next(from, towards(from, to)), mover)
    castling:
      text: In castling, the rook goes to the square that the king crossed.
      after: step
      when: to in king and to in two_aside(from)
      do: move(first(slides(to, towards(from, to)) & rook), next(from, towards(from, to)))
    losing-the-right:
      text: A rook that moves or is taken can no longer castle, nor can either once the king has moved.
      after: moves
      do: may_castle -= from | to | (back_rank[mover] if to in king else none)
    en-passant:
      text: A pawn that has just stepped two squares may be taken as if it had stepped one.
      after: step
      when: to in pawn and to == passed
      do: remove(next(to, forward[opponent]))
    at-once:
      text: That capture must be made on the very next move.
      after: moves
      do: passed = next(from, forward[mover]) if to in pawn and abs(to.row - from.row) == 2 else none
    promotion:
      text: A pawn that reaches the far rank becomes a queen, rook, bishop or knight.
      move: promote(from in mover.pawn & pawn_rank[opponent], to in pawn_moves(from), kind in officers)
      notation: "{from}{to}{kind.initial}"
      do: |
        go(from, to)
        put(piece(mover, kind), to)
    checkmate:
      text: A player who is in check and has no legal move has lost.
      end: in_check(to_move) and not can(to_move)
      winner: mover
      overrides: [stalemate, fifty-moves]
    stalemate:
      text: A player who is not in check and has no legal move has drawn.
      end: not can(to_move)
    insufficient-material:
      text: >
        The game is drawn when nobody could mate: the kings are alone but for one knight, or for
        bishops that all stand on one colour.
      end: >
        not any(pawn | rook | queen) and (
          count(knight | bishop) <= 1
          or not any(knight) and (bishop in dark or not any(bishop & dark)))
    repetition:
      text: The game is drawn when the same position, with the same moves open, stands a third time.
      end: repeats(positions) >= 2
    fifty-moves:
      text: The game is drawn after fifty moves each with no capture and no move of a pawn.
      end: quiet == 100
  operational:
    must-promote:
      text: A pawn cannot stay a pawn on the far rank. Add q, r, b or n to the move.
      restrict: step
      when: from in pawn
      require: to not in back_rank[opponent]
    check:
      text: You may not leave your own king under attack.
      restrict: moves
      require: afterwards(not in_check(mover))
  implicit:
    two-kings:
      text: Kings are never captured.
      invariant: all(count(player.king) == 1 for player in players)
    no-tampering:
      text: A move costs you no piece, and your opponent at most one.
      invariant: >
        count(mine) == before(count(mine)) and before(count(theirs)) - count(theirs) in 0..1

spellings:
  pieces:
    text: Write moves in algebraic notation, as in e4, Nxe5+, exd8=Q and O-O, or by their squares.
    of: step
    when: from not in pawn and not (from in king and to in two_aside(from))
    shown: |  # the first of these that means no other move
      {from.kind.letter}[x if to in theirs]{to}
      {from.kind.letter}{from.letter}[x if to in theirs]{to}
      {from.kind.letter}{from.row}[x if to in theirs]{to}
      {from.kind.letter}{from}[x if to in theirs]{to}
  pawns:
    of: step
    when: from in pawn and from.column == to.column
    shown: "{to}"
  pawn-captures:
    of: step
    when: from in pawn and to in shift(from, strikes[mover])
    shown: "{from.letter}[x]{to}"
  promotions:
    of: promote
    when: from.column == to.column
    shown: "{to}[=]{kind.letter}"
  promoting-captures:
    of: promote
    when: from.column != to.column
    shown: "{from.letter}[x]{to}[=]{kind.letter}"
  long:
    of: step
    typed: |
      {from}[-][x if to in theirs or from in pawn and to == passed]{to}
      {from.kind.letter}{from}[-][x if to in theirs]{to}
  long-promotions: {of: promote, typed: "{from}[-][x if to in theirs]{to}[=]{kind.letter}"}
  short-castling:
    of: step
    when: from in king and to in offset(from, 2, 0)
    shown: O[-]O
    typed: 0[-]0
  long-castling:
    of: step
    when: from in king and to in offset(from, -2, 0)
    shown: O[-]O[-]O
    typed: 0[-]0[-]0
  mate: {of: moves, when: afterwards(in_check(opponent) and not can(opponent)), shown: ...#}
  check: {of: moves, when: afterwards(in_check(opponent)), shown: ...+}
  in-passing: {of: step, when: from in pawn and to == passed, typed: [...e.p., ...ep]}
  remarks: {of: moves, typed: ["...!", "...?"]}

examples:
  fool's mate:
    play: f3, e5, g4, Qh4#
    ending: checkmate
    winner: black
  castling on both wings:
    position: |
      r . . . k . . r
      p . p p q p b .
      b n . . p n p .
      . . . P N . . .
      . p . . P . . .
      . . N . . Q . p
      P P P B B P P P
      R . . . K . . R
    allow: [e1g1, e1c1]
  no castling across an attacked square:
    position: |
      . . . . k r . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      R . . . K . . R
    set: may_castle = a1 | h1
    refuse: {e1g1: may-castle, e1f1: check}
    allow: e1c1
  castling brings the rook round:
    play: e2e4, e7e5, g1f3, g8f6, f1c4, f8c5, e1g1
    expect: f1 in white.rook and h1 in empty
  en passant:
    play: e2e4, a7a6, e4e5, d7d5, e5d6
    expect: d5 in empty
  en passant may not uncover the king:
    position: |
      . . . . . . . .
      . . p . . . . .
      . . . p . . . .
      K P . . . . . r
      . R . . . p . k
      . . . . . . . .
      . . . . P . P .
      . . . . . . . .
    set: may_castle = nowhere
    play: e2e4
    refuse: {f4e3: check}
  promotion and stalemate:
    position: |
      . . . . . . . .
      k . P . . . . .
      . . . . . . . .
      . K . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
    set: may_castle = nowhere
    play: c7c8q
    ending: stalemate
  the third repetition:
    play: g1f3, g8f6, f3g1, f6g8, g1f3, g8f6, f3g1, f6g8
    ending: repetition
  the opening position:
    expect: |
      white.rook == a1 | h1 and white.knight == b1 | g1 and white.bishop == c1 | f1
      d8 in black.queen and e8 in black.king and black.pawn == row(7)
    allow: [e2e3, e2e4, g1f3]
    refuse: {e2e5: pawn, e2d3: pawn, g1g3: knight, f1c4: bishop, a1a3: rook, d1d3: queen, e1e3: king}
  each piece gives check in its own way:
    position: 4k3/8/8/b7/7r/4p3/1n6/4K3
    set: may_castle = nowhere
    legal: [e1e2, e1f1]
  the kings keep apart:
    position: 8/8/8/8/8/2k5/7q/K7
    set: may_castle = nowhere
    legal: a1b1
  castling on the queen's side:
    position: 4k3/8/8/8/8/8/8/R3K2R
    set: may_castle = a1 | h1
    play: e1c1
    expect: white.rook == d1 | h1 and not any(may_castle)
  a rook that has moved may not castle:
    position: 4k3/8/8/8/8/8/8/R3K2R
    set: may_castle = a1 | h1
    play: h1h2, e8e7, h2h1, e7e8
    allow: e1c1
    refuse: {e1g1: may-castle}
  no castling out of check:
    position: 4k3/4r3/8/8/8/8/8/R3K2R
    set: may_castle = a1 | h1
    refuse: {e1g1: may-castle}
  en passant must be taken at once:
    play: e2e4, a7a6, e4e5, d7d5, g1f3, a6a5
    refuse: {e5d6: pawn}
  only a pawn takes en passant, and only a pawn is taken so:
    position: 4k3/3p4/8/8/4N3/8/8/4K3
    set: may_castle = nowhere
    to_move: black
    play: d7d5, e4d6
    expect: d5 in black.pawn
  a position in which en passant was open does not repeat:
    play: e2e4, a7a6, e4e5, d7d5, g1f3, g8f6, f3g1, f6g8, g1f3, g8f6, f3g1, f6g8
    allow: g1f3
  a position in which en passant was barred by a pin does:
    position: 8/8/8/8/R4p1k/8/4P3/K7
    set: may_castle = nowhere
    play: e2e4, h4h5, a1b1, h5h4, b1a1, h4h5, a1b1, h5h4, b1a1
    ending: repetition
  so does one in which no pawn stood ready:
    play: e2e4, g8f6, g1f3, f6g8, f3g1, g8f6, g1f3, f6g8, f3g1
    ending: repetition
  only a pawn that has not moved steps two squares, and only it can be passed:
    play: e2e3, g8f6
    refuse: {e3e5: pawn}
    expect: passed == none
  a pawn must promote:
    position: 4k3/P7/8/8/8/8/8/4K3
    refuse: {a7a8: must-promote}
  it may do so by capturing:
    position: 1n2k3/P7/8/8/8/8/7P/4K3
    set: may_castle = nowhere
    play: a7b8n, e8e7
    expect: b8 in white.knight and count(pawn) == 1
  fifty moves each without a capture or a pawn's move:
    set: quiet = 98
    play: g1f3, g8f6
    ending: fifty-moves
  a pawn's move starts the count again:
    set: quiet = 99
    play: e2e4
    expect: quiet == 0
  a lone knight cannot mate:
    position: 4k3/8/8/8/8/8/4p3/4K1N1
    set: may_castle = nowhere
    play: e1e2
    ending: insufficient-material
    expect: quiet == 0
  nor can bishops on the dark squares:
    position: 4kb2/8/8/8/8/8/8/2B1K3
    ending: insufficient-material
  nor bishops on the light squares:
    position: 2b1k3/8/8/8/8/8/8/4KB2
    ending: insufficient-material
  bishops on both colours can:
    position: 2b1k3/8/8/8/8/8/8/2B1K3
    allow: e1e2
  so can a bishop and a knight:
    position: 4k3/8/8/8/8/8/8/1NB1K3
    allow: e1e2
