format: 1
players: [x, o]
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
      fair-play:
#> column 7, unknown-key: The rule `full` has no key `fair-play`. It should line up with `full`.
#> try:     fair-play:
        text: Play fair.
