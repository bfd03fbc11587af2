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
      phase: placing
#> column 7, missing-section: This needs a list of `phases`, and the game has none.
    full:
      text: A full board is a draw.
      end: not any(empty)
