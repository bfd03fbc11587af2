format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
state: {a: flag}
state: {b: flag}
#> column 1, duplicate-key: `state` is given twice; the first is on line 6. Join the two, or rename one.
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: a and b
