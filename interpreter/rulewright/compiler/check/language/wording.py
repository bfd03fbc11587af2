"""Values as the text that `say` and `display` show."""

from __future__ import annotations

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import converted, loaded, single
from rulewright.compiler.model import types as t
from rulewright.compiler.model.declarations import Message
from rulewright.compiler.typed.nodes import (
    Effect,
    Literal,
    Numbers,
    Phrase,
    Place,
    Scalar,
    Value,
    effect,
    member,
    number,
)
from rulewright.diagnostics.errors import Span

Parts = tuple[str | Scalar, ...]
_LISTED = 16  # items of a list that text shows


def saying(
    cx: Context, text: Value, span: Span, audience: Scalar, aside: bool = False
) -> tuple[int, Effect]:
    """The number of a new message, and the step that tells it."""
    parts, messages = parts_of(cx, text, span), cx.symbols.messages
    messages.append(Message(tuple(p if isinstance(p, str) else p.type for p in parts), aside))
    values = (part for part in parts if isinstance(part, Scalar))
    return len(messages) - 1, effect(span, "say", len(messages) - 1, audience, *values)


def parts_of(cx: Context, value: Value, span: Span) -> Parts:
    """A value as text. Several stand between commas."""
    value = loaded(value)
    if isinstance(value, Phrase):
        return value.parts
    if isinstance(value, Numbers):
        low, each = value.bounds.low, range(value.bounds.size)
        tests = (cx.test(span, "has", value.bits, number(span, i)) for i in each)
        return _joined(cx, [(test, (number(span, low + i),)) for i, test in enumerate(tests)])
    if isinstance(value, Place) and value.is_list:
        return _listed(cx, value, span)
    if isinstance(value, Place) and _shows_keys(cx, value):
        return _joined(cx, [_entry(cx, value, index, span) for index in range(value.keys[0].size)])
    value = single(cx, value, span)
    if isinstance(value.type, t.Many) and value.type.alike:  # a card's name, and not all its copies
        domain = value.type.domain
        if domain.separate:  # it may be one copy, which only the set shows
            return (value,)
        value = converted(cx, value, t.One(domain), span)
    return (value,)


def gated(cx: Context, test: Scalar, parts: Parts) -> Parts:
    """Text that is shown, and worked out, only if a test holds."""

    def guarded(part: Scalar) -> Scalar:
        return cx.choice(part.span, part.type, test, part, Literal(part.span, part.type, 0))

    inner = (part if isinstance(part, str) else guarded(part) for part in parts)
    return cx.op(test.span, t.Gate(len(parts)), "as", test), *inner


def _listed(cx: Context, place: Place, span: Span) -> Parts:
    parts: list[str | Scalar] = []
    for index in range(min(place.variable.capacity, _LISTED + 1)):
        item = places.item_at(place, number(span, index)) if index < _LISTED else "…"
        there = cx.test(span, "lt", number(span, index), places.length_of(place))
        parts += gated(cx, there, (", " * (index > 0), item))
    return tuple(parts)


def _shows_keys(cx: Context, place: Place) -> bool:
    """Other variables stand for a set, such as the cells of some tokens, and are shown as that."""
    variable, key = place.variable, place.keys[0]
    if len(place.keys) > 1 or variable.role != "state" or variable.length:
        return False
    whose = t.domain_of(variable.type) is cx.symbols.players
    by_row = whose and isinstance(key, t.Domain) and not cx.symbols.is_cells(key)
    return by_row or isinstance(key, t.Int) or isinstance(variable.type, t.Int)


def key_at(span: Span, keys: t.Key, index: int) -> Scalar:
    return number(span, keys.low + index) if isinstance(keys, t.Int) else member(span, keys, index)


def _entry(cx: Context, place: Place, index: int, span: Span) -> tuple[Scalar, Parts]:
    key = key_at(span, place.keys[0], index)
    held = places.read(places.at_key(cx, place, key, span))
    there = cx.test(span, "ne", held, Literal(span, held.type, t.blank(held.type)))
    return there, (key,) if held.type == t.TRUTH else (key, ": ", held)


def _joined(cx: Context, entries: list[tuple[Scalar, Parts]]) -> Parts:
    """Halves are joined by a comma if both show anything, so the code grows gently."""
    if len(entries) == 1:
        return gated(cx, *entries[0])
    span, halves = entries[0][0].span, (entries[: len(entries) // 2], entries[len(entries) // 2 :])
    both = cx.test(span, "all", *(cx.test(span, "any", *(e for e, _ in half)) for half in halves))
    return (*_joined(cx, halves[0]), *gated(cx, both, (", ",)), *_joined(cx, halves[1]))
