"""Rulewright: a rulebook that runs."""

from rulewright.diagnostics.errors import Diagnostic, IllegalMove, RulesetError, UsageError
from rulewright.game import Game, Move, State, bundled, load
from rulewright.source.bundled import schema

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
