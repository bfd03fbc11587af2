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
    fair-play: Play fair.
#> column 16, wrong-shape: The rule `fair-play` should be `name: value` lines, such as `text: ...`.
#> try:     fair-play: {text: Play fair.}
