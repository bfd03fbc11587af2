format: 1
players: [x, o]
board: {grid: 0x3}
#> column 15, board: A size must be at least 1, and this is 0.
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
