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
      do: put(cell, mover.mark)
#> column 15, type: `cell` is a cell, but a piece is needed here.
    full:
      text: A full board is a draw.
      end: not any(empty)
