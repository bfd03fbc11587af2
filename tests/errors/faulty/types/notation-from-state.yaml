format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
state:
  cash: {per: player}
  pot: 0..99
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
      notation: "{cell}{pot}"
#> column 25, not-constant: Notation may use only the move's own choices, not `pot`.
    full:
      text: A full board is a draw.
      end: not any(empty)
