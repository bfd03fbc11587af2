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
      do: let in = 1
#> column 15, syntax: `in` is a word of the language, so it cannot be a name.
    full:
      text: A full board is a draw.
      end: not any(empty)
