"""Turns a checked ruleset into a core program. The turn cycle is written once, here."""

from rulewright.compiler.lowering.program import Lowered, lower

__all__ = ["Lowered", "lower"]
