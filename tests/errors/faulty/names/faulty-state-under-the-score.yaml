format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
state:
  cash: {per: palyer}
#> column 15, unknown-name: There is no kind of thing called `palyer`. Did you mean `player`?
#> try:   cash: {per: player}
score: cash[player]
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
