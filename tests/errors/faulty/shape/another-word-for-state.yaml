format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
variables: {pot: number}
#> column 1, unknown-key: A ruleset has no key `variables`. Did you mean `state`?
#> try: state: {pot: number}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: pot > 3
