format: 1
players: [a, b]
board: {grows: 9}
tiles: |
  tile | segments
  lane | road N S
tables:
  tiles: [one, two]
#> column 3, duplicate-name: `tiles` is a section of its own in this game, so no table can have that name.
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
