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
#> column 11, unknown-name: `place` is a move. To have it made, write `ask(place)`; it is then offered only when asked for, unless it has `unasked: true`. To share its steps, put them in a `stage`.
    full:
      text: A full board is a draw.
      end: not any(empty)
