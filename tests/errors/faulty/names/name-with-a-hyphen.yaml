format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
state:
  last-cell: cell
#> column 3, bad-name: A name is one word of letters, digits and `_`, and does not begin with a digit.
#> try:   last_cell: cell
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
