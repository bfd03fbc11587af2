"""The reference engine: runs the core in Python, and so defines its meaning.

It works by closure generation. Each node is turned once into a Python function that calls those of
its children, so no node is looked at again while a game is played.
"""
