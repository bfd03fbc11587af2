format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: [place, pass]
#> column 13, wrong-shape: `move` should be a single value, not a list.
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
