"""A whole list at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.comprehensions import through
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import converted, loaded
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import (
    Block,
    Items,
    Literal,
    Local,
    Numbers,
    Place,
    Range,
    Scalar,
    Set,
    Step,
    Value,
    effect,
    number,
    use,
    when,
)
from rulewright.core.nodes import Fault
from rulewright.diagnostics.errors import Span

Add = Callable[[Scalar], Block]


def assigned(cx: Context, target: Place, source: ast.Expr) -> Block:
    """The source is worked out before the list changes, since it may read the list."""
    steps, span, kind = list[Step](), source.span, target.variable.type
    target = places.pinned(cx, target, steps)
    parts = source.items if isinstance(source, ast.Items) else (source,)
    values = [None if isinstance(part, ast.Generator) else cx.value(part, kind) for part in parts]
    if values and values[0] and not isinstance(source, ast.Items):
        # A whole source is gone through, where an item of it may be a set or none.
        whole = loaded(values[0])
        nothing = isinstance(whole, Scalar) and whole.type == t.NOTHING
        values = [] if nothing else list(whole.items) if isinstance(whole, Items) else values
        parts = (source,) * len(values)

    def push(item: Scalar) -> Block:
        return (effect(span, "push", target, item),)

    def filling(add: Add) -> Iterator[Step]:
        for part, value in zip(parts, values, strict=True):
            if value is None:
                yield from through(cx, part, lambda c, v, at: _adding(c, target, v, at, add), kind)
            else:
                yield from _adding(cx, target, value, part.span, add)

    if all(value and not _lazy(value, target) for value in values):
        values = [_kept(cx, value, steps) for value in values if value]
        return *steps, effect(span, "clear", target), *filling(push)
    # There is no spare list, so the items wait in locals.
    count, most = Local("count", t.INT, mutable=True), target.variable.capacity
    spares = [Local("spare", kind, mutable=True) for _ in range(most)]
    full = Fault("full-list", f"`{target.variable.name}` is full: it holds at most {most}.", span)

    def wait(item: Scalar) -> Block:
        cx.symbols.spend(span, most)
        inner: list[Step] = []
        item = cx.keep(item, inner)
        at = cx.keep(
            cx.op(span, t.INT, "checked", use(span, count), t.Int(0, most - 1), full), inner
        )
        more = cx.op(span, t.INT, "add", at, number(span, 1))
        return *inner, *_stored(cx, spares, 0, at, item), Set(span, count, more)

    steps += (Set(span, each, Literal(span, each.type, 0)) for each in (count, *spares))
    steps += *filling(wait), effect(span, "clear", target)
    for index, spare in enumerate(spares):
        there = cx.test(span, "lt", number(span, index), use(span, count))
        steps += when(there, push(use(span, spare)))
    return tuple(steps)


def _lazy(value: Value, target: Place) -> bool:
    """Whether going through it could read the target."""
    if isinstance(value, Items):
        return any(_lazy(item, target) for item in value.items)
    if isinstance(value, Place):
        return value.variable is target.variable
    return not isinstance(value, Scalar | Range | Numbers)


def _kept(cx: Context, value: Value, steps: list[Step]) -> Value:
    match value := loaded(value):
        case Items(span, items):
            return Items(span, tuple(_kept(cx, item, steps) for item in items))
        case Range(span, low, high):
            return Range(span, cx.keep(low, steps), cx.keep(high, steps))
        case Numbers():
            return replace(value, bits=cx.keep(value.bits, steps))
        case Place():
            return places.pinned(cx, value, steps)
    assert isinstance(value, Scalar)
    return cx.keep(value, steps)


def _adding(cx: Context, target: Place, value: Value, span: Span, add: Add) -> Block:
    """One item if it can be one, and otherwise each that it holds."""
    value, kind = loaded(value), target.variable.type
    several = isinstance(value, Items | Range | Numbers | Place) or (
        isinstance(value, Scalar) and isinstance(value.type, t.Many | t.Series)
    )
    listed = isinstance(value, Place) and value.variable.type == kind
    if isinstance(kind, t.Many) or (isinstance(value, Scalar) and t.is_card(value.type)):
        several = False
    if several or listed:
        return iterate(cx, value, span, lambda c, each: _adding(c, target, each, span, add))
    return add(places.storable(cx, target, converted(cx, value, kind, span), span))


def _stored(cx: Context, spares: Sequence[Local], first: int, at: Scalar, item: Scalar) -> Block:
    if len(spares) == 1:
        return (Set(item.span, spares[0], item),)
    half = len(spares) // 2
    lower = cx.test(item.span, "lt", at, number(item.span, first + half))
    halves = (spares[:half], first), (spares[half:], first + half)
    return when(lower, *(_stored(cx, *each, at, item) for each in halves))
