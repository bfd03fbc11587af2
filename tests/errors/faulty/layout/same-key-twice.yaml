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
      do: again()
#> column 7, duplicate-key: `do` is given twice; the first is on line 11. Join the two, or rename one.
    full:
      text: A full board is a draw.
      end: not any(empty)
