format: 1
players: [a, b]
board: {grows: 9}
tiles: |
  tile | segments
  lane | road N S
pieces:
  man: {stands_on: segments, heap: 3}
#> column 30, misplaced: `heap` cannot go with `stands_on`.
  monk: {stands_on: segments, per: cell}
#> column 36, wrong-value: Pieces that stand on segments can only be `per: player`.
  maid: {stands_on: segments, a: A, b: B}
#> column 31, misplaced: For each player to have some, add `per: player`.
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
