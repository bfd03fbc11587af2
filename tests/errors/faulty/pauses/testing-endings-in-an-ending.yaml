format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
    asking:
      text: Ask.
      end: pot > 5
      do: test_endings()
#> column 11, misplaced: The ending `asking` can reach this, and by then the game is already over.
