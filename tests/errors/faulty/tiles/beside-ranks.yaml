format: 1
players: [a, b]
board: {grows: 9}
cards: {ranks: [1..3]}
tiles: |
#> column 1, misplaced: Tiles join the deck, so write `cards` as a table and not as `ranks`.
  tile | segments
  lane | road N S
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
