format: 1
players: [a, b]
board: {grows: 900}
#> column 16, limit-sites: This is past the sites limit: at most 819 filled cells on a board that grows, since each brings 4 neighbours.
tiles: |
  tile | segments
  lane | road N S
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
