format: 1
extends: othello
replace:
  ending:
    text: Fewest discs win.
    end: not can(to_move, place)
    winner: lowst(score)
#> column 13, unknown-name: There is no definition or built-in called `lowst`. Did you mean `lowest`?
#> try:     winner: lowest(score)
