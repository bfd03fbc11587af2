format: 1
players: [a, b]
board: {grid: 3x3}
tiles: |
  tile | segments
  lane | road N S
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell_at(1, 1))
#> column 21, board: Only a board that `grows` needs this. Write `first(column(3) & row(2))`.
