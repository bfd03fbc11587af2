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
examples:
  twice:
    play: place a1
    refuse: {place a1: markng}
#> column 24, unknown-rule: There is no rule called `markng`. Did you mean `marking`?
#> try:     refuse: {place a1: marking}
