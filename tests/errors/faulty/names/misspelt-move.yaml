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
    centre:
      text: Not the centre.
      restrict: plase
#> column 17, unknown-move: There is no move called `plase`. Did you mean `place`?
#> try:       restrict: place
      require: cell != b2
