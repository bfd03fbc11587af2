"""What the board's built-ins mean on a board that grows. Those that are not here are refused."""

from __future__ import annotations

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import GROWN, Arguments, topic
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import Place, Scalar, Value
from rulewright.diagnostics.errors import error

builtin = topic("Tiles")
_UNCHANGED = (
    *("directions", "orthogonal", "diagonal", "axes", "rotate"),
    *("next", "shift", "ray", "adjacent", "flood", "offset"),
)


def _cells(a: Arguments) -> Scalar:
    assert a.cx.symbols.growth
    return places.read(Place(a.span, a.cx.symbols.growth.cells))


def _empty(a: Arguments) -> Value:
    cells, placed = _cells(a), a.cx.symbols.need_placed(a.span)
    return a.op(cells.type, "minus", cells, a.op(cells.type, "occupied", placed))


def _row(a: Arguments) -> Value:
    return a.op(_cells(a).type, "grown row", a.number("number"))


def _column(a: Arguments) -> Value:
    return a.op(_cells(a).type, "grown column", a.number("number"))


@builtin("cell_at(column, row)")
def _cell_at(a: Arguments) -> Value:
    """On a board that grows, the cell so far right of the first cell and so far up, or `none`.
    On hexagons `column` counts half cells."""
    if not a.cx.symbols.growth:
        message = "Only a board that `grows` needs this. Write `first(column(3) & row(2))`."
        raise error(a.span, "board", message)
    cell = t.One(a.cx.symbols.need_board(a.span).cells)
    return a.op(cell, "grown cell at", a.number("column"), a.number("row"))


GROWN.update({"cells": _cells, "empty": _empty, "row": _row, "column": _column})
GROWN.update(dict.fromkeys(_UNCHANGED))
