"""One loop over a range, a set, a bundle or a list, whose body serves for every element."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.bundles import element
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.searches.stepping import each_group
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import (
    Block,
    For,
    Groups,
    Local,
    Numbers,
    Place,
    Range,
    Scalar,
    Step,
    Value,
    number,
    use,
)
from rulewright.diagnostics.errors import Span


def each_below(cx: Context, count: Scalar, span: Span, body: Callable[[Scalar], Block]) -> Block:
    local, last = Local("each", t.INT), cx.op(span, t.INT, "sub", count, number(span, 1))
    return (For(span, local, Range(span, number(span, 0), last), body(use(span, local))),)


def series_length(cx: Context, series: Scalar) -> Scalar:
    kind = series.type
    assert isinstance(kind, t.Series)
    return cx.op(series.span, t.Int(0, kind.capacity), "series length", kind, series)


def series_item(cx: Context, series: Scalar, position: Scalar) -> Scalar:
    """The position counts from 0."""
    kind = series.type
    assert isinstance(kind, t.Series)
    item = cx.op(series.span, t.One(kind.domain, True), "series item", kind, series, position)
    return element(cx, item)


def each_of(
    cx: Context, source: Value, span: Span, body: Callable[[Scalar], Block]
) -> Block | None:
    """None if the source is none of those."""

    def over(values: Range | Scalar, kind: t.Type, item: Callable[[Scalar], Scalar]) -> Block:
        local = Local("each", kind)
        return (For(span, local, values, body(item(use(span, local)))),)

    steps: list[Step] = []
    match source:
        case Range():
            return over(source, source.bounds, lambda each: each)
        case Scalar(type=t.Many(domain)):
            return over(source, t.One(domain, True), lambda each: element(cx, each))
        case Groups():
            return each_group(cx, source, body)
        case Numbers(_, bounds, bits):
            low = number(span, bounds.low)
            return over(bits, t.INT, lambda digit: cx.op(span, bounds, "add", digit, low))
        case Scalar(type=t.Series()):
            kept = cx.keep(source, steps)
            count = series_length(cx, kept)
            return *steps, *each_below(cx, count, span, lambda i: body(series_item(cx, kept, i)))
        case Place() if source.is_list:
            place = places.pinned(cx, source, steps)
            count = places.length_of(place)
            return *steps, *each_below(cx, count, span, lambda i: body(places.item_at(place, i)))
    return None
