format: 1
name: Misère Tic-Tac-Toe
about: Whoever makes three in a row loses.
extends: tic-tac-toe
replace:
  line:
    text: A full line of your marks, across, down or on a diagonal, loses.
    end: has_line(mine, line)
    loser: mover
    overrides: full-board
examples:
  a line loses: {play: "a1, b1, a2, b2, a3", winner: o}
