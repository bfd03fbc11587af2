format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
#> column 5, look-ahead-cycle: Whether `place` can be made depends, through `can` or `afterwards`, on whether it can be made. Give `can` the moves that are meant.
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
      require: can(mover, place)
    full:
      text: A full board is a draw.
      end: not any(empty)
