format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
define:
  deep(n): deep(n - 1)
#> column 12, cycle: `deep` is defined in terms of itself. Use a loop instead.
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: deep(3) > 0
