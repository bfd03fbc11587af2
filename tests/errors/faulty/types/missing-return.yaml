format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
define:
  worth(cell): |
#> column 3, missing-return: `worth` can reach its end without a `return`.
    if cell == b2:
      return 2
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: worth(a1) > 0
