format: 1
name: Fill
players: [north, south]
options:
  goal: {choices: [5, 8], default: 8}
board:
  grid: 3x3
pieces:
  stone: {north: ●, south: ○}
rules:
  constitutive:
    placing:
      text: Put a stone on an empty square.
      move: place(cell in empty)
      notation: "{cell}"
      do: put(mover.stone, cell)
    ending:
      text: Whoever places the last stone wins.
      end: count(occupied) == goal
      winner: mover
  operational:
    barred:
      text: One square is out of bounds.
      restrict: place
      require: cell != c3
