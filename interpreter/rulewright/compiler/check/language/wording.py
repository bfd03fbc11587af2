"""Values as the text that `say` and `display` show."""

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import loaded, single
from rulewright.compiler.check.values import Numbers, Phrase, Place, Scalar, Value, member, number
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span

Parts = tuple[str | Scalar, ...]
_LISTED = 16  # items of a list that text shows


def parts_of(cx: Context, value: Value, span: Span) -> Parts:
    """A value as text. Several stand between commas."""
    value = loaded(value)
    if isinstance(value, Phrase):
        return value.parts
    if isinstance(value, Numbers):
        low, bits = value.bounds.low, range(value.bounds.size)
        return _joined([(b.op("has", value.code, n.Const(i)), (number(low + i),)) for i in bits])
    if isinstance(value, Place) and value.is_list:
        return _listed(value)
    if isinstance(value, Place) and _shows_keys(value):
        return _joined([_entry(value, index, span) for index in range(value.keys[0].size)])
    return (single(cx, value, span),)


def gated(test: n.Expr, parts: Parts) -> Parts:
    """Text that is shown, and worked out, only if a test holds."""

    def guarded(part: Scalar) -> Scalar:
        return Scalar(part.type, b.cond(test, part.code, n.Const(0, part.code.width)))

    shown = (part if isinstance(part, str) else guarded(part) for part in parts)
    return Scalar(t.Gate(len(parts)), test), *shown


def _listed(place: Place) -> Parts:
    parts: list[str | Scalar] = []
    for index in range(min(place.variable.capacity, _LISTED + 1)):
        item = places.item_at(place, n.Const(index)) if index < _LISTED else "…"
        there = b.op("lt", n.Const(index), places.length_of(place))
        parts += gated(there, (", " * (index > 0), item))
    return tuple(parts)


def _shows_keys(place: Place) -> bool:
    """Other variables stand for a set, such as the cells of some tokens, and are shown as that."""
    variable, key = place.variable, place.keys[0]
    if len(place.keys) > 1 or variable.role != "state" or variable.length:
        return False
    return isinstance(key, t.Int) or isinstance(variable.type, t.Int)


def _entry(place: Place, index: int, span: Span) -> tuple[n.Expr, Parts]:
    keys = place.keys[0]
    key = number(keys.low + index) if isinstance(keys, t.Int) else member(keys, index)
    held = places.read(places.narrowed(place, key, span))
    there = b.op("ne", held.code, n.Const(t.blank(held.type), held.code.width))
    return there, (key,) if held.type == t.TRUTH else (key, ": ", held)


def _joined(entries: list[tuple[n.Expr, Parts]]) -> Parts:
    """Halves are joined by a comma if both show anything, so the code grows gently."""
    if len(entries) == 1:
        return gated(*entries[0])
    halves = entries[: len(entries) // 2], entries[len(entries) // 2 :]
    both = b.all_of(b.any_of(there for there, _ in half) for half in halves)
    return (*_joined(halves[0]), *gated(both, (", ",)), *_joined(halves[1]))
