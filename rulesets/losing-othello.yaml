format: 1
name: Losing Othello
about: Othello in which the fewest discs win.
extends: othello
replace:
  most-discs: {text: Whoever has fewer discs at the end wins. Equal counts are a draw., see: victor}
define: {victor: lowest(score)}
examples:
  a wipe-out loses: {play: "e6, f4, e3, f6, g5, d6, e7, f5, c5", winner: white}
