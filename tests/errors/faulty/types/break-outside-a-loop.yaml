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
      do: break
#> column 11, misplaced: `break` belongs inside a loop.
    full:
      text: A full board is a draw.
      end: not any(empty)
