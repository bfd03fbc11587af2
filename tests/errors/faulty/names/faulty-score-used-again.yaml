format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
score: count(mien)
#> column 14, unknown-name: There is no name called `mien`. Did you mean `mine`?
#> try: score: count(mine)
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
      winner: highest(score)
