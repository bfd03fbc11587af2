format: 1
players: !!python/object/apply:os.getcwd []
#> column 10, yaml: A ruleset has no use for tags that begin with `!`. Delete this one.
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
