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
      do: total = 1
#> column 11, unknown-name: There is no variable called `total`. Declare it under `state`, or use `let`.
#> try:       do: let total = 1
    full:
      text: A full board is a draw.
      end: not any(empty)
