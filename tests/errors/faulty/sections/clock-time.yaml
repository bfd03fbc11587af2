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
    full:
      text: A full board is a draw.
      end: not any(empty)
    quick:
      text: Be quick.
      clock: {per_move: soon}
#> column 25, wrong-value: A time is like `30s`, `2m` or `1h`.
