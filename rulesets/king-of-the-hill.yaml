format: 1
name: King of the Hill
about: Chess in which you may also win by walking your king to the centre.
extends: chess
define: {hill: d4..e5}
display: {tints: {gold: hill}}
drop: insufficient-material  # a lone king can still reach the hill
rules:
  constitutive:
    the-hill:
      text: Bring your king to one of the four central squares, and you win.
      end: mover.king in hill
      winner: mover
      overrides: [stalemate, fifty-moves]
examples:
  the king reaches the hill:
    play: e2e3, a7a6, e1e2, a6a5, e2d3, a5a4, d3d4
    ending: the-hill
    winner: white
