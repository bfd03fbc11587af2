"""Turns a scene into a canvas of characters. Nothing here prints or reads."""
