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
      do: put(mover.mark, d4)
#> column 27, unknown-name: There is no cell `d4`. Row 3 runs from `a3` to `c3`.
    full:
      text: A full board is a draw.
      end: not any(empty)
