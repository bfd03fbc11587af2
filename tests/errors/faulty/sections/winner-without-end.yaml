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
      winner: mover
#> column 7, misplaced: `winner` goes with `end`, and this rule has none.
    full:
      text: A full board is a draw.
      end: not any(empty)
