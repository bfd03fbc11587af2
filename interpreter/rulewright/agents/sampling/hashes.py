"""Hashes of what a player has observed, worked out from the observations themselves.

`observation` gives the same numbers from a position, so a guess can be tested in native code. What
is seen is a row of features, each a list of (index, value) terms, and it has two hashes. The exact
one is a polynomial hash. It is linear, so the change that a move makes to it does not depend on
earlier mistakes. The rough one flips a bit for each term, so that the Hamming distance between two
tells how far off a guess is.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TypeAlias

from rulewright.compiler.model import types as t
from rulewright.core.operations import members_of, mix
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.views.sight import Entry, Glimpse, View

PRIME = (1 << 31) - 1
RADIX = 1_103_515_245
MARKS = 61
STRIDE = 1 << 20
"""More than the terms of any feature."""
UNSEEN = -1
FILLED = 2
"""Added to the items of a list, so that `none` differs from no item."""

Feature: TypeAlias = Sequence[tuple[int, int]]


@cache
def weight(index: int) -> int:
    return mix(1, index, 0) % PRIME


@cache
def originals(size: int, names: tuple[str, ...]) -> tuple[int, ...]:
    """For each member of a kind, the first with its name: copies of a card look alike."""
    first: dict[str, int] = {}
    return tuple(first.setdefault(name, at) for at, name in enumerate(names)) or tuple(range(size))


def alike(domain: t.Domain) -> tuple[int, ...]:
    return originals(domain.size, tuple(domain.members) if domain.has_copies else ())


def hashes(features: Iterable[Feature]) -> tuple[int, int]:
    """The exact hash and the rough one."""
    exact = rough = 0
    for place, terms in enumerate(features, 1):
        exact = (exact * RADIX + _sum(terms)) % PRIME
        for index, value in terms:
            rough ^= 1 << mix(place * STRIDE + index, value % PRIME, 0) % MARKS
    return exact, rough


def of_view(game: Game, view: View) -> Iterator[Feature]:
    players, sight = compiled(game).model.players, compiled(game).lens.sight
    ending, winners, *payoffs = view.result or (-1, 0, *[0] * players.size)
    for number in (view.mode, view.actor, view.turn, view.asked, view.commit, ending, *payoffs):
        yield [(0, number)]
    for members in (view.waiting, winners, *view.by_owner, *view.by_kind):
        yield [(member, 1) for member in members_of(members)]
    for variable, entries in zip(sight.variables, view.entries, strict=True):
        for entry in entries:
            if variable in compiled(game).model.secrets or variable.length:
                yield [(0, _size(variable.type, entry))]
            yield _content(variable.type, entry)
    for count in view.counters:
        yield [(0, count)]


def of_saying(game: Game, message: int, values: Sequence[int]) -> Iterator[Feature]:
    parts = compiled(game).model.messages[message].parts
    yield [(0, message + 1)]
    for kind, value in zip((p for p in parts if not isinstance(p, str)), values, strict=True):
        yield _content(kind, value)


def _sum(terms: Feature) -> int:
    return sum(weight(index) * value for index, value in terms) % PRIME


def _size(kind: t.Type, entry: Entry) -> int:
    if isinstance(entry, int):
        return entry.bit_count() if isinstance(kind, t.Many) else 0
    if isinstance(entry, Glimpse):
        return entry.size
    return UNSEEN if entry is None else len(entry)


def _content(kind: t.Type, entry: Entry) -> Feature:
    if isinstance(entry, Glimpse):
        entry = None if entry.top is None else (entry.top,)
    if isinstance(entry, tuple):
        sets = isinstance(kind, t.Many)
        items = (_sum(_content(kind, item)) if sets else item for item in entry)
        return [(index, item + FILLED) for index, item in enumerate(items)]
    if entry is None:
        return []
    if isinstance(kind, t.Many):
        first = alike(kind.domain)
        return [(first[member], 1) for member in members_of(entry)]
    return [(0, entry)]
