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
      clock: {late: warn}
#> column 7, missing-key: `clock` needs `per_move`: the time for one move, such as `60s` or `2m`.
