"""What every pause has: something to choose from, a player, a prompt and an audience."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from rulewright.compiler.check.language import bundles
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import (
    converted,
    loaded,
    mismatch,
    natural,
    single_set,
    type_of,
)
from rulewright.compiler.check.language.loops import finite, iterate, numbers_from
from rulewright.compiler.check.language.operators import arithmetic
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import (
    Ask,
    Block,
    Items,
    Literal,
    Numbers,
    Operation,
    Place,
    Range,
    Scalar,
    Value,
    members,
    number,
    truth,
)
from rulewright.core.nodes import HIGHEST, Fault
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span

_USUAL = 1000  # numbers in a range that has no known end


class Pool(NamedTuple):
    things: Scalar | Range
    """A set, or a range."""
    kind: t.Type
    """Of one thing that is picked from it."""
    meaning: tuple[int, ...] = ()
    """The thing that each member of the set's domain stands for."""


def pool_of(things: Scalar) -> Pool:
    assert isinstance(things.type, t.Many)
    domain = things.type.domain
    if domain.of is None:
        return Pool(things, t.One(domain, True), tuple(range(domain.size)))
    low = t.lowest(domain.of)
    meaning = tuple(low + each // limits.BUNDLE for each in range(domain.size))
    return Pool(things, t.key_type(domain.of), meaning)


def listed(span: Span, kind: t.Type, values: list[int], names: list[str]) -> Pool:
    """Things that are written out. Those with one name are copies of each other."""
    return Pool(members(span, t.Domain("choice", tuple(names))), kind, tuple(values))


def pool_in(cx: Context, value: Value, span: Span, repeats: bool, several: bool) -> Pool:
    """With `repeats`, a thing that is listed twice counts twice. `several` are to be picked."""
    value = loaded(value)
    if isinstance(value, Range) and not several:
        return _numbers(cx, value, span)
    if not several and (found := _written_out(value, span)):
        return found
    if isinstance(value, Scalar) and t.bundled(value.type):
        return pool_of(value)
    key, may_repeat = _key_of(cx, value, span)
    if isinstance(key, t.Int):
        if (key.size <= bundles.KINDS and repeats) or (repeats and may_repeat):
            return pool_of(converted(cx, value, bundles.type_for(key, span), span))
        found_ = numbers_from(cx, lambda body: iterate(cx, value, span, body), span)
        return Pool(found_.bits, key, tuple(range(found_.bounds.low, found_.bounds.high + 1)))
    if key and repeats and may_repeat and key is not cx.symbols.cards and key.size <= bundles.KINDS:
        return pool_of(converted(cx, value, bundles.type_for(key, span), span))
    things = converted(cx, value, t.Many(key), span) if key else natural(cx, value, span)
    if things is None or not isinstance(things.type, t.One | t.Many):
        raise mismatch(value, "something to choose from, such as a pile or `1..6`,", span)
    return pool_of(single_set(cx, things, span))


def _numbers(cx: Context, run: Range, span: Span) -> Pool:
    """Each number needs an id. So an end that could be anything is held to a usual size."""
    low, high, bounds = run.low, run.high, run.bounds
    if bounds.size > limits.MOVE_IDS:
        least = bounds.low if abs(bounds.low) < limits.MOVE_IDS else 0
        most = bounds.high if abs(bounds.high) < limits.MOVE_IDS else max(least, 0) + _USUAL - 1
        bounds = t.Int(min(least, most), most)
        message = (
            f"This range reaches {{}}, and it can only hold {bounds.low} to {bounds.high:,}. For "
            "other numbers, give its variables a range, such as `type: 0..5000`, or cap it with "
            "`min` and `max`."
        )
        fault = Fault("out-of-range", message, span)
        high = arithmetic(cx, "max", high, number(span, bounds.low - 1), span)
        ends = (low, t.Int(bounds.low, HIGHEST)), (high, t.Int(bounds.low - 1, bounds.high))
        low, high = (cx.op(span, within, "checked", end, within, fault) for end, within in ends)
    return Pool(Range(run.span, low, high), finite(bounds, "moves", limits.MOVE_IDS, span))


def _written_out(value: Value, span: Span) -> Pool | None:
    """A list of numbers, truths, texts or members, all of them known."""
    items = [each for each in getattr(value, "items", ()) if isinstance(each, Literal)]
    kinds = {t.widened(each.type) for each in items}
    if not isinstance(value, Items) or len(items) < len(value.items) or len(kinds) != 1:
        return None
    kind, values = kinds.pop(), sorted(each.value for each in items)
    if isinstance(kind, t.One) and values[0] >= 0 and not kind.domain.has_copies:
        kind = replace(kind, sure=True)
    elif isinstance(kind, t.Int):
        kind = t.Int(values[0], values[-1])
    elif not isinstance(kind, t.Words | t.Truth):
        return None
    return listed(span, kind, values, list(map(str, values)))


def _key_of(cx: Context, value: Value, span: Span) -> tuple[t.Key | None, bool]:
    """What a list or range is made of, and whether a thing might stand in it twice."""
    if isinstance(value, Range | Numbers):
        return value.bounds, False
    is_list = isinstance(value, Place) and value.is_own_list
    if isinstance(value, Scalar) and isinstance(value.type, t.Series):
        return value.type.domain.of or value.type.domain, value.type.domain.of is not None
    if not (is_list or isinstance(value, Items)):
        return None, False
    kinds: list[t.Type | None] = []

    def note(_: Context, each: Value) -> Block:
        kinds.append(type_of(each))
        return ()

    iterate(cx, value, span, note)
    if kinds and all(isinstance(kind, t.Int) for kind in kinds):
        run = t.hull(*(kind for kind in kinds if isinstance(kind, t.Int)))
        return finite(run, "members", limits.MEMBERS, span), True
    domains = {kind.domain if isinstance(kind, t.One) else None for kind in kinds}
    if len(domains) > 1 or not (domain := next(iter(domains), None)):
        return None, False
    names = [each.value for each in getattr(value, "items", ()) if isinstance(each, Literal)]
    return domain, is_list or len(set(names)) < len(kinds)


def source_of(value: Value) -> Place | None:
    """The one variable that some things are taken from, if the formula plainly says."""
    match value:
        case Place() if not value.keys:
            return value
        case Operation(name="read" | "held" | "as" | "minus" | "bundle sub", operands=operands):
            parts = operands[:1]
        case Operation(name="and", operands=parts):
            pass
        case _:
            return None
    found = (source_of(each) for each in parts if isinstance(each, Scalar | Place))
    return next(filter(None, found), None)


def asking(cx: Context, span: Span, name: str, pool: Pool) -> Ask:
    """A pause for the mover, with no prompt. Its maker changes what it must."""
    return Ask(span, name, *pool, cx.mover(span), truth(span, False))


def paused(cx: Context, ask: Ask, result: t.Type) -> Scalar:
    cx.pause(ask.span)
    cx.symbols.spend(ask.span, 40)
    cx.symbols.pauses.append(ask)
    return Operation(ask.span, result, "pause", (ask,))


def luck(
    cx: Context, span: Span, name: str, things: Scalar, audience: Scalar, drawn: bool
) -> Scalar:
    """A chance move called `name`, which gives one of a set that is not empty."""
    pool = pool_of(things)
    return paused(
        cx,
        replace(asking(cx, span, name, pool), luck=True, audience=audience, drawn=drawn),
        pool.kind,
    )
