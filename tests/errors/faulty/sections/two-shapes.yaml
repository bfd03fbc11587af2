format: 1
players: [x, o]
board: {grid: 3x3, track: 9}
#> column 20, board: A board is one of `grid`, `map`, `layout` or `track`.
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
