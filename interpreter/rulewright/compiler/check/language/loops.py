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
from rulewright.compiler.check.types import INT, Domain, Int, Many, Nothing, One, is_card, widened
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
from rulewright.core.walk import locals_in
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
    steps: list[n.Stmt] = []
    if isinstance(source, Items):  # each is worked out before the first pass
        source = Items(tuple(_kept(item, steps, cx) for item in source.items))
    elements = _elements(cx, source)

    def unrolled(elements: list[Value]) -> n.Block:
        inner = replace(cx, unrolled=cx.unrolled * max(len(elements), 1))
        bodies = [body(inner, element) for element in elements]
        if not jumps:
            return tuple(step for each in bodies for step in b.when(b.negate(until), each))
        turn = n.Local("pass")
        chosen = (b.when(b.op("eq", turn, n.Const(i)), each) for i, each in enumerate(bodies))
        return (n.Count(turn, b.ZERO, n.Const(len(bodies) - 1), sum(chosen, ())),)

    def passing(element: Value) -> n.Block:
        return (*body(cx, element), *b.when(until, (n.Break(),)))

    if elements is None:
        return _loop(cx, source, span, passing)
    most = {Items: _SHORT, Range: _SHORT // 2}.get(type(source), _MOST_COPIES)
    short = len(elements) <= most and cx.unrolled * len(elements) <= _MOST_COPIES and not jumps
    if short or not _are_alike(elements):
        return (*steps, *unrolled(elements))
    # One body serves for all, unless it needs to know which element it has.
    with cx.world.tentatively() as faults:
        steps += _loop(cx, source, span, passing)
    if faults or faults.interrupted:
        return (*(step for step in steps if isinstance(step, n.Set)), *unrolled(elements))
    return tuple(steps)


def _are_alike(elements: list[Value]) -> bool:
    """Whether one type can stand for them all, and lose nothing of any."""
    if not all(isinstance(each, Scalar) for each in elements):
        return False
    kinds = [each.type for each in elements if isinstance(each, Scalar)]
    cards = sum(map(is_card, kinds))
    return cards == len(kinds) or (not cards and len(set(map(widened, kinds))) <= 1)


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


def _kept(value: Value, steps: list[n.Stmt], cx: Context | None = None) -> Value:
    """With a context, it is kept from changes to that context's locals too."""
    value = loaded(value)
    if not isinstance(value, Scalar):
        return value
    changing = [each.value for each in cx.locals.values() if each.mutable] if cx else []
    if locals_in(value.code) & {each.code for each in changing if isinstance(each, Scalar)}:
        steps.append(n.Set(copy := n.Local("kept", value.code.width), value.code))
        return Scalar(value.type, copy)
    return Scalar(value.type, b.keep(value.code, steps))


def _elements(cx: Context, source: Value) -> list[Value] | None:
    """All of them, where the text of the ruleset says what they are."""
    match source:
        case Items(items):
            return list(items)
        case Range(Scalar(_, n.Const(low)), Scalar(_, n.Const(high))):
            if 0 <= high - low < limits.MEMBERS:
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
