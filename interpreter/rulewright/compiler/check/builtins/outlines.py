"""Built-ins for the outline of a grid."""

from __future__ import annotations

from functools import reduce
from operator import or_

from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.outlines import parts
from rulewright.compiler.typed.nodes import Items, Value, members

builtin = topic("The board")


@builtin("sides")
def _sides(a: Arguments) -> Value:
    """The [sides of a grid's outline](boards.md#sides-and-corners), each as a region with the
    corners at its ends. One of them is `sides.top`, for example."""
    cells, found = a.cx.symbols.need_board(a.span).cells, parts(a.cx, "sides", a.span)
    return Items(a.span, tuple(members(a.span, cells, side) for side in found.values()))


@builtin("corners")
def _corners(a: Arguments) -> Value:
    """The cells at the corners of a grid's outline. One of them is `corners.bottom_left`."""
    cells = a.cx.symbols.need_board(a.span).cells
    return members(a.span, cells, reduce(or_, parts(a.cx, "corners", a.span).values()))
