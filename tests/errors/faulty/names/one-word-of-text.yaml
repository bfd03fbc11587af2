format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
state:
  word: {type: text, start: "Hello"}
#> column 30, unknown-name: There is no name called `Hello`. To be text, it needs two pairs of quotes.
#> try:   word: {type: text, start: '"Hello"'}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
