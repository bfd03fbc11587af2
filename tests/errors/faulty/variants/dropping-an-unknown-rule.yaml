format: 1
extends: othello
drop: [no-stalling, no-takeback]
#> column 21, unknown-rule: There is no rule called `no-takeback`. Did you mean `no-takebacks`?
#> try: drop: [no-stalling, no-takebacks]
