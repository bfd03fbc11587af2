format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
state:
  größe: number
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: größe > 1 and grösze < 9
#> column 26, unknown-name: There is no name called `grösze`. Did you mean `größe`?
#> try:       end: größe > 1 and größe < 9
