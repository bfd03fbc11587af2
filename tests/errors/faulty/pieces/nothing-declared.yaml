format: 1
players: [a, b]
board: {grid: 2x2}
pieces:
  rock: R
rules:
  constitutive:
    r:
      text: Go.
      move: go
      do: |
        carry(a1, b1)
#> column 9, missing-section: This needs a piece that has `stacks: true`, and the game has none.
        destroy(a1)
#> column 9, missing-section: This needs a piece that has `copies`, and the game has none.
        let n = spare(rock)
#> column 17, missing-section: This needs a piece that has `copies`, and the game has none.
        deploy(rock, a1)
#> column 9, missing-section: This needs `units`, and the game has none.
