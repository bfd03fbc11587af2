format: 1
players: [x, o]
board: {grid: 3x3, a1: topleft}
#> column 24, wrong-value: `a1` cannot be `topleft`. Did you mean `top-left`?
#> try: board: {grid: 3x3, a1: top-left}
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
      end: not any(empty)
