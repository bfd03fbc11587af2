format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell)
#> column 19, arguments: Say what `cell` is chosen from, as in `cell in cells` or `cell in 1..6`.
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
