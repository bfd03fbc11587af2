format: 1
players: [a, b]
board: {grows: 9}
cards: |
  card | cost
  coin | 1
tiles: |
  tile | segments
  lane | road N S
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(coin, cell)
#> column 15, type: `coin` is a card, and not a tile.
