format: 1
players: [a, b]
board: {grows: 9}
tiles: |
#> column 1, table: A table of tiles needs a column `sides`, `segments` or `shape`.
  tile | cost
  lane | 1
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
