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
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
