"""One module a command, named for it, each with its own `app`.

`--help` imports them all, so each imports the library only inside its function.
"""
