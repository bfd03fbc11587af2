format: 1
players: [a, b]
board: {grows: 9, tiles: hex}
tiles: |
  tile | sides
  lane | red blue red blue
#> column 10, wrong-value: A tile has 6 sides, and this gives 4. Give one word for each, in the order NE, E, SE, SW, W, NW, with `-` for a blank side.
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
