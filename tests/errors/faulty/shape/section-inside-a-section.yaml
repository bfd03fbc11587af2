format: 1
players: [x, o]
board:
  grid: 3x3
  score: 1
#> column 3, unknown-key: `board` has no key `score`. It should line up with `board`.
#> try: score: 1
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
