format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
tables:
  jobs: |
    job   | pay
    chef  | 10
    cook  | 1O
#> column 13, wrong-value: `1O`, under `pay`, should be a whole number.
    baker | 12
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
