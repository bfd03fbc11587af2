format: 1
players: [a, b]
board: {grows: 9, edges: true}
#> column 19, board: A board that `grows` has no shape of its own, so it takes no `edges`.
tiles: |
  tile | segments
  lane | road N S
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
