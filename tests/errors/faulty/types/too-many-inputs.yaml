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
      do: put(mover.mark, cell, 1)
#> column 33, arguments: This is one too many for `put`. It is used as `put(what, where)`.
    full:
      text: A full board is a draw.
      end: not any(empty)
