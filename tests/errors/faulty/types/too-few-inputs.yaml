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
      do: put(mover.mark)
#> column 11, arguments: `where` is missing. It is used as `put(what, where, from)`.
    full:
      text: A full board is a draw.
      end: not any(empty)
