"""The steps of a `start`, and how piles that have a `per` share out the copies of a card."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from typing import TypeGuard

from rulewright.compiler.check.language import access
from rulewright.compiler.check.language.context import Context, Needs
from rulewright.compiler.check.language.conversions import convert
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import (
    Block,
    Items,
    Keyed,
    Local,
    Place,
    Scalar,
    Value,
    constant_of,
    member,
    number,
    when,
)
from rulewright.core.operations import members_of
from rulewright.diagnostics.errors import Span, error

_TOOK_ALL = "the last of these piles took all the cards"


def keyed_by(value: Value, key: Scalar) -> TypeGuard[Keyed]:
    return isinstance(value, Keyed) and (
        key.type == t.One(value.domain, True)
        or bool(isinstance(key.type, t.Int) and value.domain.numbers)
    )


def first_step(cx: Context, place: Place, value: Value, at: Span) -> Block:
    """Written as the step that an author would write, so that it is checked as one."""
    target, given, variable = ast.Name(at, "target"), ast.Name(at, "value"), place.variable
    step: ast.Stmt = ast.Assign(at, target, "", given)
    if variable.role == "pile" or variable.length:
        verb = ast.Name(at, "put" if variable.role == "pile" else "push")
        step = ast.Perform(at, ast.Call(at, verb, ((None, given), (None, target))))
    inner = replace(cx, locals={}, needs=Needs(), may_act=True, in_library=True)
    with cx.symbols.unwritten(at):
        return inner.binding({"target": place, "value": value}).block((step,))


class Shares:
    """What the piles so far have started with, so that no later one takes it by mistake."""

    def __init__(self) -> None:
        self._kept: list[Variable] = []
        self._given = Counter[str]()
        """How many copies of each card have been counted out to piles that have a `per`."""
        self._counted = False
        """Whether any is written as `2 copper`, which release 1.0 could not load."""
        self._boxed = False
        """Whether a pile with no `per` has started with cards, which later piles then take."""

    def start(
        self, cx: Context, keys: tuple[Local, ...], place: Place, value: Value, at: Span
    ) -> Block:
        self._kept = [place.variable] * bool(keys) + self._kept
        cx.symbols.stock.kept = tuple(self._kept)
        try:
            if keys and _counts(value):
                return self._count_out(cx, keys, place, value, at)
            for key in place.given:
                value = access.keyed_value(cx, value, key, at) if keyed_by(value, key) else value
            if keys:
                value = self._shared(cx, keys, place, value, at)
            else:
                self._note_taking_back(cx, place, value, at)
            return first_step(cx, place, value, at)
        finally:
            cx.symbols.stock.kept = ()

    def _count_out(
        self, cx: Context, keys: tuple[Local, ...], place: Place, value: Value, at: Span
    ) -> Block:
        """`2 copper + 1 manor`, for every pile or in a mapping."""
        self._counted, body, wanted = True, list[Block](), Counter[str]()
        for row in _rows(place):
            own = value
            for key, each in zip(place.given, row, strict=True):
                if keyed_by(own, key):
                    domain = t.domain_of(key.type)
                    which = member(at, domain, each) if domain else number(at, each)
                    own = _entry(cx, own, which, at)
            wanted += sum((_asked(cx, keys, [row], x, at)[0] for x in _parts(own)), Counter())
            if own is not value:
                pairs = zip(place.given, row, strict=True)
                here = (cx.test(at, "eq", key, number(at, each)) for key, each in pairs)
                body.append(when(cx.test(at, "all", *here), first_step(cx, place, own, at)))
        if message := self._shortage(cx, place, wanted):
            raise error(at, "wrong-value", message)
        self._given += wanted
        return sum(body, ()) if body else first_step(cx, place, value, at)

    def _shared(
        self, cx: Context, keys: tuple[Local, ...], place: Place, value: Value, at: Span
    ) -> Value:
        """Where piles start with sets that overlap, each takes copies that no other has taken."""
        deck, notes, rows = _deck(cx), cx.symbols.notes, _rows(place)
        by_part = [_asked(cx, keys, rows, part, at) for part in _parts(value)]
        asked = [sum(each, Counter[str]()) for each in zip(*by_part, strict=True)]
        wanted = sum(asked, Counter[str]())
        is_set = isinstance(value, Scalar) and not t.is_name(value.type)
        sets = _sets(cx, keys, rows, value, at) if is_set else []
        overlaps = [(one, two) for one, two in combinations(sets, 2) if one & two]
        if is_set and not overlaps:
            return value
        if message := self._shortage(cx, place, wanted):
            # A later pile may be meant to take a part of what an earlier one was given.
            meant = is_set and all(one != two and one & two == two for one, two in overlaps)
            if is_set and deck.has_copies:
                message += " This takes every copy; for fewer, count them, as in `2 copper`."
            (notes.doubt if meant else notes.warn)(at, "start", message)
            return value
        shared = any(wanted[x] + self._given[x] > own[x] for own in asked for x in own)
        if is_set or (shared and not self._boxed):
            notes.correct(at, _TOOK_ALL)
        shares = []
        for own in asked:
            free = {name: list(members_of(deck.named[name]))[self._given[name] :] for name in own}
            shares.append(sum(1 << card for name in own for card in free[name][: own[name]]))
            self._given += own
        return cx.op(at, t.Many(deck), "lookup", shares, _index(cx, place, at)) if is_set else value

    def _shortage(self, cx: Context, place: Place, wanted: Counter[str]) -> str | None:
        for name, count in wanted.items():
            need, copies = count + self._given[name], _deck(cx).named[name].bit_count()
            if need > copies:
                return (
                    f"There are too few copies for each `{place.variable.name}` to start with "
                    f"these cards: the piles need {need} of `{name}`, and the game has {copies}. "
                    "Give the cards more `copies`, or each pile its own."
                )
        return None

    def _note_taking_back(self, cx: Context, place: Place, value: Value, at: Span) -> None:
        self._boxed, deck, notes = True, _deck(cx), cx.symbols.notes
        if not self._given:
            return
        wanted = sum((_asked(cx, (), [()], part, at)[0] for part in _parts(value)), Counter[str]())
        for name, given in self._given.items():
            if wanted[name] + given > deck.named[name].bit_count():
                message = (
                    f"This takes `{name}` back from the piles above, which were to start with it. "
                    f"Put `{place.variable.name}` first, and they take their cards from it."
                )
                (notes.warn if self._counted else notes.doubt)(at, "start", message)


def _deck(cx: Context) -> t.Domain:
    assert cx.symbols.cards
    return cx.symbols.cards


def _counts(value: Value) -> bool:
    if isinstance(value, Keyed):
        return any(map(_counts, value.values))
    return isinstance(value, Items) and value.counted


def _entry(cx: Context, keyed: Keyed, which: Scalar, at: Span) -> Value:
    run, key = keyed.domain.numbers, constant_of(which)
    if run and keyed.missing and key is not None and not run.low <= key <= run.high:
        return keyed.missing
    if run and key is not None and run.low <= key <= run.high:
        return keyed.values[key - run.low]
    return access.keyed_value(cx, keyed, which, at)


def _parts(value: Value) -> tuple[Value, ...]:
    return value.items if isinstance(value, Items) else (value,)


def _rows(place: Place) -> list[tuple[int, ...]]:
    """The keys of each pile."""
    runs = (range(t.lowest(key), t.lowest(key) + key.size) for key in place.variable.keys)
    return list(product(*runs))


def _index(cx: Context, place: Place, at: Span) -> Scalar:
    which: Scalar = number(at, 0)
    for key, given in zip(place.variable.keys, place.given, strict=True):
        offset = cx.op(at, t.INT, "sub", given, number(at, t.lowest(key)))
        which = cx.op(at, t.INT, "arithmetic", "mul", frozenset(), which, number(at, key.size))
        which = cx.op(at, t.INT, "add", which, offset)
    return which


def _sets(
    cx: Context, keys: tuple[Local, ...], rows: list[tuple[int, ...]], value: Value, at: Span
) -> list[int]:
    """The cards that a value comes to for each pile; none, if that is not yet known."""
    cards, folder = convert(cx, value, t.Many(_deck(cx)), at), cx.symbols.folder
    if cards and (bits := constant_of(folder.evaluated(cards))) is not None:
        return [bits] * len(rows)
    if not (cards and folder.is_pure(cards)):
        return [0] * len(rows)
    return [bits or 0 for bits in folder.table(cards, keys, rows)]


def _asked(
    cx: Context, keys: tuple[Local, ...], rows: list[tuple[int, ...]], part: Value, at: Span
) -> list[Counter[str]]:
    """How many copies of each card that is. A name is one copy."""
    names, single = _deck(cx).members, isinstance(part, Scalar) and t.is_name(part.type)
    found = ([names[card] for card in members_of(bits)] for bits in _sets(cx, keys, rows, part, at))
    return [Counter(cards[:1] if single else cards) for cards in found]
