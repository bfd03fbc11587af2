format: 1
extends: othello
replace:
  endng:
#> column 3, unknown-rule: There is no rule called `endng`. Did you mean `ending`?
#> try:   ending:
    text: It never ends.
