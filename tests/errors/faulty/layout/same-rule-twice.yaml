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
    marking:
#> column 5, duplicate-key: `marking` is given twice; the first is on line 8. Join the two, or rename one.
      text: A full board is a draw.
      end: not any(empty)
