"""Rulewright: a rulebook that runs."""

from rulewright.compiler.source.bundled import schema
from rulewright.diagnostics.errors import Diagnostic, IllegalMove, RulesetError, UsageError
from rulewright.game import Game, Move, State, bundled, load

__all__ = [
    "Diagnostic",
    "Game",
    "IllegalMove",
    "Move",
    "RulesetError",
    "State",
    "UsageError",
    "bundled",
    "load",
    "schema",
]
