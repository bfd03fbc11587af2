format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
#> column 1, missing-key: No rule has a `move`, so nobody could ever play.
  constitutive:
    marking:
      text: Mark an empty cell.
    full:
      text: A full board is a draw.
      end: not any(empty)
