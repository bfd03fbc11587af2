format: 1
players: [x, o]
board: {grid: 3x3}
pieces
#> column 1, yaml: A colon is missing after `pieces`. Each line here is `name: value`.
#> try: pieces:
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
