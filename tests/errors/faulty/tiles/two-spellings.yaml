format: 1
players: [a, b]
board: {grows: 9}
tiles: |
  tile | segments
  lane | road N S
  bend | Road N E
#> column 10, wrong-value: This is spelt `road` on line 6.
#> try:   bend | road N E
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
