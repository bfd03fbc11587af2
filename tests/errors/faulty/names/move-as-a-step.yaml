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
      do: place(b2)
#> column 11, unknown-name: `place` is a move. To have it made, write `ask(place)`.
    full:
      text: A full board is a draw.
      end: not any(empty)
