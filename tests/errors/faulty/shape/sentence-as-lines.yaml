format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      text:
        first: Mark.
#> column 9, wrong-shape: `text` should be a single value, not `name: value` lines. Check their indent.
        then: Wait.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
