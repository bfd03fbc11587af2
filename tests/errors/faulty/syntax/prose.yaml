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
    full:
      text: A full board is a draw.
      end: the board fills up
#> column 16, syntax: Something is missing between `the` and `board`, such as a comma, `and` or `==`. A name is one word, and text goes between double quotes.
