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
      end: true
#> column 7, misplaced: One rule cannot hold both `move` and `end`. Make two rules.
    full:
      text: A full board is a draw.
      end: not any(empty)
