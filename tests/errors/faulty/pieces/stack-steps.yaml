format: 1
players: [a, b]
board: {grid: 2x2}
pieces:
  disc: {a: A, b: B, copies: 2, stacks: true}
  rock: R
state: {n: 0..20}
rules:
  constitutive:
    r:
      text: Go.
      move: go
      do: |
        n = spare(rock)
#> column 19, wrong-value: `rock` has no `copies`, so it has no reserve.
        stack(disc, a1)
#> column 15, type: `disc` is a kind that players own. Say whose.
#> try:         stack(mover.disc, a1)
        n = count(portions(n))
#> column 28, limit-members: `n` could be more than 9, which is the most that can be shared out in one choice. Cap it with `min`.
