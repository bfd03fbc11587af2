format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      text: &marking Mark an empty cell.
      move: place(cell in empty)
      do: *markng
#> column 12, unknown-name: There is no anchor above this called `markng`. Did you mean `marking`?
#> try:       do: *marking
    full:
      text: A full board is a draw.
      end: not any(empty)
