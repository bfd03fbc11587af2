format: 1
players: [x, o]
pieces:
  mark: {x: X, o: O}
#> column 3, missing-section: This needs a `board`, and the game has none.
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
