"""Searches of the board, written out as typed steps so that every later stage knows them."""
