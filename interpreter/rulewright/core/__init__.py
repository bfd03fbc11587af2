"""The core program: all that an engine knows of a game."""
