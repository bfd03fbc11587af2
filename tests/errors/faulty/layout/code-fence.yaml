```yaml
#> column 1, yaml: This line is Markdown, not part of the ruleset. Delete it, and its partner below.
format: 1
players: [x, o]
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
