format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
state:
  last: {holds: cell}
#> column 10, unknown-key: The variable `last` has no key `holds`. Its keys are `text`, `type`, `per`, `list`, `start`, `lasts`, `seen_by` and `others_see`.
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: last == a1 and any(mien)
#> column 31, unknown-name: There is no name called `mien`. Did you mean `mine`?
#> try:       end: last == a1 and any(mine)
