format: 1
players: [a, b]
board: {grid: 2x2}
pieces:
  disc: {a: A, b: B, copies: 2, stacks: true}
  rock: R
rules:
  constitutive:
    r: {text: Wait., move: wait}
examples:
  e0: {position: "AR . / . ."}
#> column 19, diagram: `rock` has no `stacks: true`, so it cannot stand on a piece. A stack is written from the bottom up.
  e1: {position: "AA A / . ."}
#> column 19, diagram: This diagram uses 3 of `a disc`, and the game has 2.
  e2: {position: "2/3"}
#> column 21, diagram: This row of the board has 2 cells. Give one mark for each.
  e3: {position: "2/2 c"}
#> column 23, diagram: After the rows comes the player to move: a or b.
  e4: {position: "2/2/2"}
#> column 19, diagram: This diagram has 3 rows, and the board has 2.
