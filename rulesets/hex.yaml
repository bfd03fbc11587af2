format: 1
name: Hex
about: Join your two sides of the board with a chain of stones. There are no draws.
players: [black, white]
options:
  size: {text: The width of the board., range: 2..19, default: 11}
  swap: {text: Whether white may take over black's first stone., default: off}
board:
  grid: size x size
  tiles: hex
  regions:
    near_side: {black: row(1), white: column(1)}
    far_side: {black: row(size), white: column(size)}
pieces:
  stone: {black: ●, white: ○}
define:
  mirrored(cell): row(cell.column) & column(cell.row)
display:
  tints:
    black: near_side[black] | far_side[black]
    white: near_side[white] | far_side[white]
  each_player:
    joins: '"top and bottom" if player == black else "left and right"'

rules:
  constitutive:
    placing:
      text: Black begins. On your turn, put a stone on an empty cell.
      move: place(cell in empty)
      notation: "{cell}"
      do: put(mover.stone, cell)
    swapping:
      text: Instead of a first stone, white may take over black's, mirrored across the long diagonal.
      with: swap
      move: swap
      when: mover == white and count(occupied) == 1
      do: |
        let opening = first(theirs)
        remove(opening)
        put(white.stone, mirrored(opening))
    connecting:
      text: Black wins by joining the top and bottom rows, and white the left and right sides.
      end: connects(mine, near_side[mover], far_side[mover])
      winner: mover
  implicit:
    no-tampering:
      text: Stones come onto the board one a move, and never leave it.
      invariant: count(occupied) == times(place)

examples:
  b1 touches a2:
    options: {size: 2}
    play: b1, a1, a2
    winner: black
  a1 does not touch b2:
    options: {size: 2}
    play: a1, b1, b2
    legal: a2
  the swap mirrors the stone:
    options: {swap: on}
    play: c2, swap
    expect: occupied == owned(white) and owned(white) == b3
    refuse: {swap: swapping}
