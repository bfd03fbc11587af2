format: 1
players: [a, b]
board: {grid: 2x2, tiles: hex, edges: true, vertices: true}
rules:
  constitutive:
    waiting:
      text: Wait.
      move: wait
      require: any(adjacent(1-2))
#> column 29, type: `1-2` reads as a sum. As a name, it goes between quotes.
#> try:       require: any(adjacent("1-2"))
