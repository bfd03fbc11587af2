format: 1
players: [x, o]
board: {grid: 3x3}
peices:
#> column 1, unknown-key: A ruleset has no key `peices`. Did you mean `pieces`?
#> try: pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      txet: Mark an empty cell.
#> column 7, unknown-key: The rule `marking` has no key `txet`. Did you mean `text`?
#> try:       text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cel)
#> column 27, unknown-name: There is no name called `cel`. Did you mean `cell`?
#> try:       do: put(mover.mark, cell)
      require: cell = b2
#> column 21, syntax: To compare two things, write `==`. One `=` sets a value.
#> try:       require: cell == b2
    full:
      text: A full board is a draw.
      end: count(empty)
#> column 12, type: `count(empty)` is a number, but true or false is needed here.
