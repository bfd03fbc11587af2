"""Makes core code from the nodes of the typed tree."""

from rulewright.compiler.translate import (
    board,
    bundles,
    flow,
    growing,
    measures,
    pauses,
    pieces,
    piles,
    routines,
    series,
    splits,
    stacks,
    storage,
    tiles,
    turns,
    units,
    values,
)
from rulewright.compiler.translate.translator import RULES, Translator

__all__ = [
    "RULES",
    "Translator",
    "board",
    "bundles",
    "flow",
    "growing",
    "measures",
    "pauses",
    "pieces",
    "piles",
    "routines",
    "series",
    "splits",
    "stacks",
    "storage",
    "tiles",
    "turns",
    "units",
    "values",
]
