format: 1
players: [x, o]
board: 3x3
#> column 8, wrong-shape: `board` should be `name: value` lines, such as `grid: ...`.
#> try: board: {grid: 3x3}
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
