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
      do: var n = 1
#> column 11, syntax: A new local name begins with `let`.
#> try:       do: let n = 1
    full:
      text: A full board is a draw.
      end: not any(empty)
