"""Built-ins that count, add up and search."""

from __future__ import annotations

from rulewright.compiler.check.language import bundles, pitfalls, places
from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.comprehensions import Each, added_up, reduced, through
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import (
    converted,
    loaded,
    natural,
    single,
    single_set,
)
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.check.language.operators import arithmetic
from rulewright.compiler.check.language.piles import stock_of
from rulewright.compiler.check.language.repeats import note_repeats
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import (
    Block,
    Groups,
    Items,
    Literal,
    Numbers,
    Place,
    Range,
    Scalar,
    Step,
    Value,
    Yield,
    number,
    truth,
    when,
)
from rulewright.core.nodes import HIGHEST
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import quoted

builtin = topic("Values and collections")
_NEVER_EMPTY = "`any` and `count` took an empty variable or list for one that held something"


def _as_set(a: Arguments) -> Scalar | None:
    """The argument as a set, where it is one or stands for one."""
    node = a.given["things"]
    if isinstance(node, ast.Generator):
        return None
    value = a.value("things")
    if isinstance(value, Place) and (
        value.is_list or (value.keys and not isinstance(value.variable.type, t.Truth))
    ):
        return None
    found = natural(a.cx, value, node.span)
    if found is None or not isinstance(found.type, t.One | t.Many):
        return None
    return found if bundles.is_bundle(found) else single_set(a.cx, found, node.span)


def _holds(cx: Context, value: Value, span: Span) -> Block:
    """Whether an element counts: a truth that is true, a collection that is not empty, or else
    anything but `none`."""
    match loaded(value):
        case Scalar(type=t.Truth()) as test:
            pass
        case Scalar(type=t.Many()) as things:
            test = cx.test(span, "some", things)
        case Scalar(type=t.One(_, False)) as thing:
            test = cx.test(span, "le", number(span, 0), thing)
        case Place() as place:
            cx.symbols.notes.correct(span, _NEVER_EMPTY)
            test = _filled(cx, place, span)
        case Items() | Range() | Numbers() | Groups() | Scalar(type=t.Series() | t.Nothing()):
            cx.symbols.notes.correct(span, _NEVER_EMPTY)
            each = iterate(cx, value, span, lambda inner, item: _holds(inner, item, span))
            test = reduced(cx, span, t.TRUTH, "any", each)
        case _:
            test = truth(span, True)
    return (Yield(span, test),)


def _filled(cx: Context, place: Place, span: Span) -> Scalar:
    """Whether a list has an item, or a variable has an entry that holds something or is not 0."""
    if isinstance(place.variable.type, t.Int):
        cx.symbols.notes.correct(span, _NEVER_EMPTY)
    if place.is_list:
        return cx.test(span, "lt", number(span, 0), places.length_of(place))

    def entry(inner: Context, value: Value) -> Block:
        if isinstance(value, Scalar) and isinstance(value.type, t.Int):
            return (Yield(span, cx.test(span, "not", cx.test(span, "eq", value, number(span, 0)))),)
        return _holds(inner, value, span)

    return reduced(cx, span, t.TRUTH, "any", iterate(cx, place, span, entry))


def _reduce(a: Arguments, kind: t.Type, name: str, argument: str, each: Each) -> Scalar:
    body = through(a.cx, a.given[argument], each)
    if name in ("count", "sum"):
        note_repeats(a.cx, body, summed=True)
    return reduced(a.cx, a.span, kind, name, body)


def _those_that_hold(a: Arguments, kind: t.Type, name: str) -> Scalar:
    def holds(cx: Context, value: Value, span: Span) -> Block:
        pitfalls.note_no_test(cx, name, a.given["things"], value)
        return _holds(cx, value, span)

    return _reduce(a, kind, name, "things", holds)


@builtin("true")
def _true(a: Arguments) -> Value:
    """Yes."""
    return truth(a.span, True)


@builtin("false")
def _false(a: Arguments) -> Value:
    """No."""
    return truth(a.span, False)


@builtin("none")
def _none(a: Arguments) -> Value:
    """No cell, player, card or other thing. Using it as a real one, as in asking for its cost,
    stops the game with an error."""
    return Literal(a.span, t.NOTHING, -1)


@builtin("any(things)")
def _any(a: Arguments) -> Value:
    """Whether a set or list holds anything, or a test holds for at least one:
    `any(cash[p] < 0 for p in players)`. Of a variable with `per`, whether any entry holds
    something, or is not 0."""
    if things := _as_set(a):
        return a.op(t.TRUTH, "some", things)
    whole = None if isinstance(a.given["things"], ast.Generator) else a.value("things")
    if isinstance(whole, Place) and whole.keys:
        return _filled(a.cx, whole, a.at("things"))
    return _those_that_hold(a, t.TRUTH, "any")


@builtin("all(tests)")
def _all(a: Arguments) -> Value:
    """Whether a test holds for every one: `all(seeds[h] == 0 for h in holes)`."""

    def test(cx: Context, value: Value, span: Span) -> Block:
        return (Yield(span, converted(cx, value, t.TRUTH, span)),)

    return _reduce(a, t.TRUTH, "all", "tests", test)


@builtin("count(things)")
def _count(a: Arguments) -> Value:
    """How many a set, bundle or list holds, or for how many a test holds."""
    if things := _as_set(a):
        return a.cx.narrow(a.span, t.Int(0, t.width_of(things.type)), "count", things)
    if not isinstance(a.given["things"], ast.Generator):
        value = a.value("things")
        if isinstance(value, Place) and value.is_list:
            return places.length_of(value)
        if isinstance(value, Place) and value.variable.role == "heap":
            at = a.at("things")
            message = f"{quoted(at)} is a number for each cell. To add them up, use `sum`."
            raise error(at, "type", message, a.span.replaced(f"sum({at.text})"))
        if isinstance(value, Place) and value.keys:
            pitfalls.note_counted_keys(a.cx, value, a.at("things"))
    return _those_that_hold(a, t.Int(0, HIGHEST), "count")


@builtin("sum(numbers)")
def _sum(a: Arguments) -> Value:
    """A total: of everyone's cash in `sum(cash)`, of a list, of dice, or of a formula as in
    `sum(card.cost for card in hand[mover])`. Bundles of things add up to a bundle: `sum(each.cost
    for each in built)`."""
    keys: list[t.Key] = []

    def add(cx: Context, value: Value, span: Span) -> Block:
        if isinstance(key := bundles.key_of(loaded(value)), t.Domain):
            keys.append(key)
            return ()
        if key or (isinstance(value, Place) and (value.keys or value.is_list)):
            return iterate(cx, value, span, lambda inner, each: add(inner, each, span))
        return (Yield(span, converted(cx, value, t.INT, span)),)

    total = _reduce(a, t.INT, "sum", "numbers", add)
    return added_up(a.cx, a.given["numbers"], keys[0]) if keys else total


def _extreme(a: Arguments, name: str) -> Value:
    if "other" in a.given:
        return arithmetic(a.cx, name, a.number("numbers"), a.number("other"), a.span)
    ends = [0]

    def compare(cx: Context, value: Value, span: Span) -> Block:
        each = converted(cx, value, t.INT, span)
        assert isinstance(each.type, t.Int)
        ends.extend((each.type.low, each.type.high))
        return (Yield(span, each),)

    if isinstance(node := a.given["numbers"], ast.Generator):
        body = through(a.cx, node, compare)
    else:
        pitfalls.note_flags(a.cx, numbers := a.value("numbers"), node.span)
        body = iterate(a.cx, numbers, node.span, lambda cx, each: compare(cx, each, node.span))
    return reduced(a.cx, a.span, t.Int(min(ends), max(ends)), name, body)


@builtin("min(numbers, other=none)")
def _min(a: Arguments) -> Value:
    """The smallest of two or more numbers, or of a list of them; 0 if there are none."""
    return _extreme(a, "min")


@builtin("max(numbers, other=none)")
def _max(a: Arguments) -> Value:
    """The largest of two or more numbers, or of a list of them; 0 if there are none."""
    return _extreme(a, "max")


def _end_of_bundle(a: Arguments, name: str, things: Scalar, key: t.Key) -> Scalar:
    body = iterate(
        a.cx, things, a.span, lambda cx, each: (Yield(a.span, single(cx, each, a.span)),)
    )
    kind = t.or_blank(t.key_type(key))
    return reduced(a.cx, a.span, kind, name, body)


def _end(a: Arguments, name: str) -> Value:
    if things := _as_set(a):
        if key := bundles.key_of(things):
            return _end_of_bundle(a, name, things, key)
        assert isinstance(things.type, t.Many)
        node = a.given["things"]
        word = getattr(node.subject if isinstance(node, ast.Index) else node, "name", "")
        if word not in a.cx.locals and (pile := a.cx.symbols.piles.get(word)):
            stock_of(a.cx).ends[a.span] = pile
        return a.cx.narrow(a.span, t.One(things.type.domain), name, things)
    kinds: list[t.Type] = []

    def find(cx: Context, value: Value, span: Span) -> Block:
        kinds.append(t.widened(single(cx, value, span).type))
        return (Yield(span, converted(cx, value, kinds[0], span)),)

    whole = None if isinstance(a.given["things"], ast.Generator) else a.value("things")
    if name == "last" and isinstance(whole, Place) and whole.is_list:
        steps: list[Step] = []  # it reads no other item, since only the top one may be seen
        size = places.length_of(place := places.pinned(a.cx, whole, steps))
        top = places.item_at(place, a.op(t.INT, "sub", size, number(a.span, 1)))
        filled = a.cx.test(a.span, "lt", number(a.span, 0), size)
        body = (*steps, *when(filled, find(a.cx, top, a.at("things"))))
    else:
        body = through(a.cx, a.given["things"], find)
    kind = kinds[0] if kinds else t.NOTHING
    if isinstance(kind, t.Many):
        kind = t.Many(kind.domain, alike=all(map(t.is_card, kinds)))
    return reduced(a.cx, a.span, kind, name, body)


@builtin("first(things)")
def _first(a: Arguments) -> Value:
    """The first of a set, in declared order, or of a list; `none` (or 0) if it is empty."""
    return _end(a, "first")


@builtin("last(things)")
def _last(a: Arguments) -> Value:
    """The last of a set or list. The last of an ordered pile is its top card."""
    return _end(a, "last")
