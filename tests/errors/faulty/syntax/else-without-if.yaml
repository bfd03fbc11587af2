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
        again()
        else:
#> column 9, syntax: This `else` lines up with no `if`.
          again()
    full:
      text: A full board is a draw.
      end: not any(empty)
