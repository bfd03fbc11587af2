format: 1
name: Gomoku
about: Five in a row, on the crossings of a Go board.
players: [black, white]
options:
  size: {text: The width of the board., range: 5..19, default: 15}
  line: {text: How many in a row win., range: 3..7, default: 5}
board: {grid: size x size}
pieces:
  stone: {black: ●, white: ○}
display: {style: crossings}

rules:
  constitutive:
    placing:
      text: Black begins. On your turn, put a stone on an empty crossing.
      move: place(cell in empty)
      notation: "{cell}"
      do: put(mover.stone, cell)
    line:
      text: A full line of your stones, across, down or on a diagonal, wins. So does a longer one.
      end: has_line(mine, line)
      winner: mover
      overrides: full-board
    full-board:
      text: A full board with no line is a draw.
      end: not any(empty)
  implicit:
    no-tampering:
      text: Stones come onto the board one a move, and never leave it.
      invariant: count(occupied) == times(place)

examples:
  six in a row wins too:
    play: a1, a9, b1, c9, c1, e9, e1, g9, f1, i9, d1
    winner: black
  a full board is a draw:
    options: {size: 5}
    position: |
      ● ● ○ ○ ●
      ○ ○ ● ● ○
      ● ● ○ ○ ●
      ○ ○ ● ● ○
      ● ● ○ ○ .
    play: e1
    ending: full-board
