format: 1
players: [x, o]
board: {grid: 3x3, tiles: triangles}
#> column 27, wrong-value: `tiles` cannot be `triangles`. It can be `square` or `hex`.
pieces:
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
