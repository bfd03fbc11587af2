format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: |
        whiel false:
#> column 9, syntax: `whiel` cannot stand here. Did you mean `while`?
#> try:         while false:
          again()
    full:
      text: A full board is a draw.
      end: not any(empty)
