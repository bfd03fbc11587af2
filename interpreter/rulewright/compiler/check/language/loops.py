"""Going through anything that holds several values."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.alternatives import select
from rulewright.compiler.check.language.context import Context, quoted
from rulewright.compiler.check.language.conversions import (
    converted,
    describe_value,
    loaded,
    single_set,
)
from rulewright.compiler.check.types import INT, Domain, Int, Many, Nothing, One
from rulewright.compiler.check.values import (
    Items,
    Keyed,
    Numbers,
    Place,
    Range,
    Scalar,
    Value,
    member,
    number,
)
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.operations import members_of
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error

Body: TypeAlias = Callable[[Context, Value], n.Block]

# Writing a short loop out in full makes its directions and distances constants.
_SHORT = 8
_MOST_COPIES = 64


def iterate(
    cx: Context,
    source: Value,
    span: Span,
    body: Body,
    *,
    jumps: bool = False,
    until: n.Expr = b.FALSE,
) -> n.Block:
    """Runs a body for each element. `jumps`: it holds a `break`. `until`: when to stop early."""
    source = loaded(source)
    if isinstance(source, Keyed):
        source = Items(source.values)
    elif isinstance(source, Scalar) and isinstance(source.type, One):
        source = single_set(cx, source, span)
    elements = None if jumps else _known(cx, source)
    if elements is not None and cx.unrolled * len(elements) <= _MOST_COPIES:
        inner = replace(cx, unrolled=cx.unrolled * max(len(elements), 1))
        steps: list[n.Stmt] = []
        for element in [_kept(element, steps) for element in elements]:
            steps += b.when(b.negate(until), body(inner, element))
        return tuple(steps)

    def passing(element: Value) -> n.Block:
        return (*body(cx, element), *b.when(until, (n.Break(),)))

    return _loop(cx, source, span, passing)


def numbers_from(through: Callable[[Body], n.Block], span: Span) -> Numbers:
    """The set of all the numbers that `through` hands to a body."""
    ranges: list[Int] = []

    def survey(inner: Context, each: Value) -> n.Block:
        kind = converted(inner, each, INT, span).type
        assert isinstance(kind, Int)
        ranges.append(kind)
        return ()

    through(survey)
    ranges = ranges or [Int(0, 0)]
    bounds = Int(min(each.low for each in ranges), max(each.high for each in ranges))
    found = n.Local("found", finite(bounds, "members", limits.MEMBERS, span).size)

    def add(inner: Context, each: Value) -> n.Block:
        digit = b.op("sub", converted(inner, each, INT, span).code, n.Const(bounds.low))
        return (n.Set(found, b.op("or", found, b.bit(digit, found.width))),)

    return Numbers(bounds, b.do((n.Set(found, n.Const(0, found.width)), *through(add)), found))


def finite(bounds: Int, limit: str, most: int, span: Span) -> Int:
    if bounds.size > most:
        message = (
            f"{quoted(span)} could hold more than {most:,} numbers, which is the {limit} limit. "
            "Give its variables a range, such as `0..100`, or cap it with `min`."
        )
        raise error(span, f"limit-{limit}", message)
    return bounds


def _kept(value: Value, steps: list[n.Stmt]) -> Value:
    value = loaded(value)
    return Scalar(value.type, b.keep(value.code, steps)) if isinstance(value, Scalar) else value


def _known(cx: Context, source: Value) -> list[Value] | None:
    match source:
        case Items(items) if len(items) <= _SHORT:
            return list(items)
        case Range(Scalar(_, n.Const(low)), Scalar(_, n.Const(high))) if 0 <= high - low < 4:
            return [number(value) for value in range(low, high + 1)]
        case Scalar(Many(domain), n.Const(bits)) if cx.world.board and bits:
            if domain is cx.world.board.directions:
                return [member(domain, index) for index in members_of(bits)]
    return None


def _loop(cx: Context, source: Value, span: Span, body: Callable[[Value], n.Block]) -> n.Block:
    local, steps = n.Local("each"), list[n.Stmt]()
    match source:
        case Items(()) | Scalar(Nothing()):
            return ()
        case Items(items):
            element = _kept(select(cx, items, local, span), steps)
            return (n.Count(local, b.ZERO, n.Const(len(items) - 1), (*steps, *body(element))),)
        case Range(low, high):
            return (n.Count(local, low.code, high.code, body(Scalar(source.bounds, local))),)
        case Scalar(Many(domain), code):
            return (n.Each(local, code, body(Scalar(One(domain, True), local))),)
        case Numbers(bounds, code):
            each = Scalar(bounds, b.keep(b.op("add", local, n.Const(bounds.low)), steps))
            return (n.Each(local, code, (*steps, *body(each))),)
        case Place() if source.is_list:
            source, inner = places.pinned(source, steps), list[n.Stmt]()
            element = _kept(places.item_at(source, local), inner)
            last = b.op("sub", places.length_of(source), b.ONE)
            return (*steps, n.Count(local, b.ZERO, last, (*inner, *body(element))))
        case Place():
            source, key, inner = places.pinned(source, steps), source.keys[0], []
            bounds = Int(0, key.size - 1) if isinstance(key, Domain) else key
            element = _kept(
                places.narrowed(source, Scalar(places.key_type(key), local), span), inner
            )
            loop = n.Count(
                local, n.Const(bounds.low), n.Const(bounds.high), (*inner, *body(element))
            )
            return (*steps, loop)
    found = describe_value(source)
    message = f"{quoted(span)} is {found}, but several things to go through are needed here."
    raise error(span, "type", message)
