format: 1
players: [a, b]
board: {grows: 9}
tiles: |
  tile | segments
  lane | road N S
  keep | town N (road)
#> column 18, duplicate-name: `road` is a type of segment, so a mark needs another name.
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
