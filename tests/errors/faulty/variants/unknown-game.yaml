format: 1
extends: otello
#> column 10, no-such-game: There is no game or file called `otello`. Did you mean `othello`?
#> try: extends: othello
