format: 1
players: [a, b]
board: {grows: 9}
pieces:
  stone: {look: o, seen_by: nobody}
#> column 20, misplaced: The board grows round this piece, so everyone sees where it is. To hide only what it is, add `others_see: owner`.
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in empty)
      do: put(stone, cell)
