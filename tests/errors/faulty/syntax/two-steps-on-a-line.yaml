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
      do: pot += 1; again()
#> column 19, syntax: Each step has a line of its own, under `do: |`.
    full:
      text: A full board is a draw.
      end: not any(empty)
