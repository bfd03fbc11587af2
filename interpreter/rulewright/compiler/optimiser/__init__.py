"""Rewrites core functions into quicker ones, for both engines alike.

A rewritten function gives the same value, state, moves, notes and fault as the plain one. Only the
fuel that it burns may differ. Nothing here knows a game, or the name of any definition.
"""

from rulewright.compiler.optimiser.simplify import Optimiser

__all__ = ["Optimiser"]
