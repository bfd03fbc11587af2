format: 1
players: [x, o]
board: {grid: 3x3, regions: {centre: b22}}
#> column 38, unknown-name: There is no cell `b22`. Row 3 runs from `a3` to `c3`.
pieces:
  mark: {x: X, o: O}
state:
  pot: nubmer
#> column 8, unknown-name: There is no kind of thing called `nubmer`. Did you mean `number`?
#> try:   pot: number
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: pot > 1 and any(centre)
      winner: mvoer
#> column 15, unknown-name: There is no name called `mvoer`. Did you mean `mover`?
#> try:       winner: mover
