format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
options:
  blocked: {choices: [end, pass], default: pas}
#> column 44, wrong-value: The default should be `end` or `pass`. Did you mean `pass`?
#> try:   blocked: {choices: [end, pass], default: pass}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
