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
      do: pot = cell
#> column 17, type: `cell` is a cell, but a number is needed here.
    full:
      text: A full board is a draw.
      end: not any(empty)
