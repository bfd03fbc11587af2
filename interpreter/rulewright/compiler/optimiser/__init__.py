"""Rewrites core functions into faster ones, for both engines alike.

`simplify` goes through each function and hands every loop to `loops`, which tries `vectorising`
and falls back on `hoisting`. All of them ask `facts` what is safe. A rewritten function gives the
same value, state, moves, notes and fault as the plain one, and only the fuel that it burns may
differ; the `plain` engine does without it. Nothing here knows a game, or any definition's name.
"""

from rulewright.compiler.optimiser.simplify import Optimiser

__all__ = ["Optimiser"]
