format: 1
players: [a, b]
tiles: |
#> column 1, missing-section: This needs a `board`, and the game has none.
  tile | segments
  lane | road N S
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
