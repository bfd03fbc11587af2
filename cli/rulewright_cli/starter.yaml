format: 1
name: Untitled
about: Take turns to place stones, and make a line.
players: [black, white]  # in the order in which they move
board: {grid: 4x4}  # its cells are a1 to d4
pieces:
  stone: {black: ●, white: ○}

# Each rule has a name, a `text` for people, and clauses for the machine.
rules:
  constitutive:  # what the game is
    placing:
      text: On your turn, put a stone on an empty cell.
      move: place(cell in empty)
      notation: "{cell}"
      do: put(mover.stone, cell)
    line:
      text: Three of your stones in a line win.
      end: has_line(mine, 3)
      winner: mover
      overrides: full-board
    full-board:
      text: Otherwise a full board is a draw.
      end: not any(empty)
  operational:  # what players may and must do
    quiet-start:
      text: The first stone may not go on b2, c2, b3 or c3.
      restrict: place
      require: any(occupied) or cell not in b2..c3
  implicit:  # conduct, and what always holds
    no-tampering:
      text: A stone stays where it was put.
      invariant: before(occupied) in occupied

# `rulewright validate` runs these as tests.
examples:
  the middle is closed at first:
    refuse: {b2: quiet-start}
  black makes a line:
    play: a1, a2, b1, b2, c1
    winner: black
