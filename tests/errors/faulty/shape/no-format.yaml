players: [x, o]
#> column 1, missing-key: A ruleset begins with `format: 1`, which says how to read the rest.
#> try: format: 1
#> try: players: [x, o]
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
      end: not any(empty)
