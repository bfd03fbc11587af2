"""The terminal table: it draws the library's scenes and reads moves, and knows no game."""
