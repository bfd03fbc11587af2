format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
display: {color: green}
#> column 11, unknown-key: `display` has no key `color`. Did you mean `colour`?
#> try: display: {colour: green}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
