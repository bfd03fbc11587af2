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
      end: "\"a1\" in mine\n and count(empty) = 0"
#> column 47, syntax: To compare two things, write `==`. One `=` sets a value.
#> try:       end: "\"a1\" in mine\n and count(empty) == 0"
