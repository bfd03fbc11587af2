format: 1
players: [a, b]
board: {track: 9}
tiles: |
#> column 1, board: Tiles are laid on a `grid`, a `map` of characters, or a board that `grows`.
  tile | segments
  lane | road N S
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
