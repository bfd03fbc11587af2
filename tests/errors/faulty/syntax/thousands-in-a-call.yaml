format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
state:
  cash: {per: player}
  pot: 0..99
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: cash[mover] = max(0, 10,000)
#> column 34, syntax: In a formula, group digits with `_`, as in `10_000`.
#> try:       do: cash[mover] = max(0, 10_000)
    full:
      text: A full board is a draw.
      end: not any(empty)
