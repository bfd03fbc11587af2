format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
  fair-play:
#> column 3, unknown-key: The rule `fair-play` needs a group. Put it under `constitutive` (what the game is), `operational` (what players may do) or `implicit` (what always holds).
    text: Play fair.
