format: 1
players: [a, b]
board: {grows: 9}
tiles: |
#> column 1, limit-members: This is past the members limit: at most 4,096 segments over all copies of all tiles, and these have 4,400.
  tile | copies | sides
  lane | 1100   | a b a b
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
