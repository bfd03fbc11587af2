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
      do: put(mover.mark, cell)
      notation: "{cell"
#> column 18, syntax: This brace has no partner. A formula in text goes between `{` and `}`.
    full:
      text: A full board is a draw.
      end: not any(empty)
