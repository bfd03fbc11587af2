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
      end: true if any(empty)
#> column 29, syntax: A choice needs both sides, as in `a if test else b`.
