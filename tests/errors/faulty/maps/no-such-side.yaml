format: 1
players: [a, b]
board: {grid: 4x4, tiles: hex, outline: triangle}
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
      require: any(sides.top)
#> column 26, unknown-name: The sides of this board are `right`, `bottom` and `left`.
