format: 1
players: [a, b]
board: {grows: 9}
tiles: |
  tile | segments
  lane | road N S
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: say("{segment_at(cell, up_left)}")
#> column 34, wrong-value: `up_left` does not lead across a side of a tile.
