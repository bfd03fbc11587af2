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
      do: pot == 1
#> column 11, idle-step: `pot == 1` changes nothing, so it is not a step. To set a value, use a single `=`.
#> try:       do: pot = 1
    full:
      text: A full board is a draw.
      end: not any(empty)
