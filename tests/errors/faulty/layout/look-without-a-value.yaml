format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o}
#> column 16, yaml: A colon and a value are missing after `o`.
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
