format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
options:
  blocked: {choices: [end, pass]}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
      with: blocked == pas
#> column 24, unknown-name: There is no choice of blocked called `pas`. Did you mean `pass`?
#> try:       with: blocked == pass
