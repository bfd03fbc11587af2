format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
tables:
  jobs: |
    job  | pay
    chef | 10 | 20
#> column 17, table: This row has 3 columns, and there are 2 headings.
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
