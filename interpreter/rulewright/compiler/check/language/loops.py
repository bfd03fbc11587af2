"""Going through anything that holds several values.

A body is checked once for an unknown element where that loses nothing. Otherwise, and for a short
list whose elements are then constants, it is checked once for each element (unrolling).
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.alternatives import select
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import (
    converted,
    describe_value,
    loaded,
    single_set,
)
from rulewright.compiler.check.language.elements import each_below, each_of
from rulewright.compiler.check.language.snapshots import each_item
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import (
    Block,
    Items,
    Keyed,
    Literal,
    Local,
    Numbers,
    Passes,
    Place,
    Range,
    Reduce,
    Scalar,
    Step,
    Value,
    Yield,
    member,
    number,
    use,
)
from rulewright.core.operations import members_of
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import quoted

Body: TypeAlias = Callable[[Context, Value], Block]
_SHORT = 8
_MOST_COPIES = 64


def iterate(cx: Context, source: Value, span: Span, body: Body, jumps: bool = False) -> Block:
    """Runs a body for each element. `jumps`: it holds a `break` or `continue`."""
    source, steps = loaded(source), list[Step]()
    if isinstance(source, Keyed):
        source = Items(span, source.values)
    elif isinstance(source, Scalar) and isinstance(source.type, t.One):
        source = single_set(cx, source, span)
    if isinstance(source, Items):  # each is worked out before the first pass
        source = Items(span, tuple(_kept(cx, item, steps) for item in source.items))
    elements = _elements(cx, source)
    if elements is None:
        return _loop(cx, source, span, body)
    most = {Items: _SHORT, Range: _SHORT // 2}.get(type(source), _MOST_COPIES)
    short = len(elements) <= most and cx.unrolled * len(elements) <= _MOST_COPIES and not jumps
    inner = replace(cx, unrolled=cx.unrolled * max(len(elements), 1))
    passes = None
    if short:
        earlier, cx.needs.pauses = cx.needs.pauses, None
        passes = tuple(body(inner, each) for each in elements)
        # A loop that pauses keeps its place in a local, so that no id or digest rests on its size.
        short, cx.needs.pauses = not cx.needs.pauses, earlier or cx.needs.pauses
    if not short and _are_alike(elements):
        # One body serves for all, unless it needs to know which element it has.
        with cx.symbols.tentatively() as faults:
            rolled = _loop(cx, source, span, body)
        if not (faults or faults.interrupted):
            return (*steps, *rolled)
    return (*steps, Passes(span, passes or tuple(body(inner, each) for each in elements), jumps))


def _are_alike(elements: list[Value]) -> bool:
    """Whether one type can stand for them all, and lose nothing of any."""
    kinds = [each.type for each in elements if isinstance(each, Scalar)]
    cards = sum(map(t.is_card, kinds))
    same = cards == len(kinds) or (not cards and len(set(map(t.widened, kinds))) == 1)
    return same and len(kinds) == len(elements)


def numbers_from(cx: Context, through: Callable[[Body], Block], span: Span) -> Numbers:
    """The set of all the numbers that `through` hands to a body."""
    ranges: list[t.Int] = []

    def survey(inner: Context, each: Value) -> Block:
        kind = converted(inner, each, t.INT, span).type
        assert isinstance(kind, t.Int)
        ranges.append(kind)
        return ()

    def each_number(body: Body) -> Block:
        def spread(inner: Context, each: Value) -> Block:  # as in `[0, 3..7]`
            is_range = isinstance(each, Range)
            return iterate(inner, each, span, body) if is_range else body(inner, each)

        return through(spread)

    each_number(survey)
    bounds = t.hull(*ranges or [t.Int(0, 0)])
    kind = t.Many(t.numbers_in(finite(bounds, "members", limits.MEMBERS, span)))

    def add(inner: Context, each: Value) -> Block:
        digit = cx.op(
            span, t.INT, "sub", converted(inner, each, t.INT, span), number(span, bounds.low)
        )
        return (Yield(span, cx.op(span, kind, "bit", digit)),)

    return Numbers(span, bounds, Reduce(span, kind, "or", each_number(add)))


def finite(bounds: t.Int, limit: str, most: int, span: Span) -> t.Int:
    if bounds.size > most:
        message = (
            f"{quoted(span)} could hold more than {most:,} numbers, which is the {limit} limit. "
            "Give its variables a range, such as `0..100`, or cap it with `min`."
        )
        raise error(span, f"limit-{limit}", message)
    return bounds


def _kept(cx: Context, value: Value, steps: list[Step]) -> Value:
    value = loaded(value)
    return cx.keep(value, steps) if isinstance(value, Scalar) else value


def _elements(cx: Context, source: Value) -> list[Value] | None:
    """All of them, where the text of the ruleset says what they are."""
    match source:
        case Items(items=items):
            return list(items)
        case Range(span, Literal(value=low), Literal(value=high)):
            if 0 <= high - low < limits.MEMBERS:
                return [number(span, value) for value in range(low, high + 1)]
        case Literal(span, t.Many(domain), bits) if cx.symbols.board and bits:
            if domain is cx.symbols.board.directions:
                return [member(span, domain, index) for index in members_of(bits)]
    return None


def _loop(cx: Context, source: Value, span: Span, body: Body) -> Block:
    def passing(element: Value) -> Block:
        inner: list[Step] = []
        element = _kept(cx, element, inner)
        return (*inner, *body(cx, element))

    if isinstance(source, Place) and source.is_list:
        item = Local("kept", source.variable.type)
        return each_item(cx, source, span, item, body(cx, use(source.span, item)))
    if (loop := each_of(cx, source, span, passing)) is not None:
        return loop
    steps: list[Step] = []
    match source:
        case Items(items=()) | Scalar(type=t.Nothing()):
            return ()
        case Items(items=items):
            count = number(span, len(items))
            return each_below(cx, count, span, lambda i: passing(select(cx, items, i, span)))
        case Place():
            place = places.pinned(cx, source, steps)
            loop = places.each_key(
                place.keys[0], span, lambda key: passing(places.at_key(cx, place, key, span))
            )
            return (*steps, *loop)
    found = describe_value(source)
    message = f"{quoted(span)} is {found}, but several things to go through are needed here."
    raise error(span, "type", message)
