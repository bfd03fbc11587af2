format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
options:
  cash: {choices: [500, 1,500]}
#> column 26, yaml: Is this one number or two? Write `1_500` for one, or put a space after the comma.
#> try:   cash: {choices: [500, 1_500]}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
