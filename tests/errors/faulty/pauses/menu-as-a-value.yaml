format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot = menu("Choose")
#> column 15, misplaced: A `menu` ends with `:`, and has its alternatives beneath it, as in `"rest": steps`.
