"""The built-ins. Importing a module here adds its entries to `table.BUILTINS`."""

from rulewright.compiler.check.builtins import (
    board,
    collections,
    flow,
    growing,
    holders,
    lists,
    lookahead,
    measures,
    outlines,
    pauses,
    piles,
    stacks,
    tiles,
    triggers,
    turn_order,
    units,
)

__all__ = [
    "board",
    "collections",
    "flow",
    "growing",
    "holders",
    "lists",
    "lookahead",
    "measures",
    "outlines",
    "pauses",
    "piles",
    "stacks",
    "tiles",
    "triggers",
    "turn_order",
    "units",
]
