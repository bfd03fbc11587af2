format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
state:
  cash: {per: player}
  pot: 0..99
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: |
        if pot = 1:
#> column 16, syntax: To compare two things, write `==`. One `=` sets a value.
#> try:         if pot == 1:
          pot++
#> column 14, syntax: To add one, write `+= 1`.
#> try:           pot += 1
        again()
        pot = pot / 2
#> column 19, syntax: There are no fractions. Divide with `//`, which rounds down.
#> try:         pot = pot // 2
    full:
      text: A full board is a draw.
      end: not any(empty)
