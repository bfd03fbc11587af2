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
      do: cell = a1
#> column 11, not-assignable: `cell` cannot change. Copy it first, with `let`.
    full:
      text: A full board is a draw.
      end: not any(empty)
