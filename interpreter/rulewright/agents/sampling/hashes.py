"""Hashes of what a player has observed, worked out from the observations themselves.

`observation` gives the same numbers from a position, so a guess can be tested in native code. What
is seen is a row of features, each a list of (index, value) terms, and it has two hashes. The exact
one is a polynomial hash. It is linear, so the change that a move makes to it does not depend on
earlier mistakes. The rough one flips a bit for each term, so that the Hamming distance between two
tells how far off a guess is.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from operator import xor
from typing import TypeAlias

from rulewright.compiler.model import types as t
from rulewright.compiler.model.fields import Field
from rulewright.core.operations import members_of, mix
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.views.sight import Entry, View, unpacked

PRIME = (1 << 31) - 1
RADIX = 1_103_515_245
MARKS = 61
"""The bits of the rough hash."""
STRIDE = 1 << 20
"""More than the terms of any feature."""
FILLED = 2
"""Added to the items of a list, so that `none` differs from no item."""

Feature: TypeAlias = Sequence[tuple[int, int]]


@cache
def weight(index: int) -> int:
    return mix(1, index, 0) % PRIME


def hashes(features: Iterable[Feature], copies: bool = False) -> tuple[int, int]:
    """The exact hash and the rough one. Unless `copies` count, equal terms cancel in the rough."""
    exact = rough = 0
    for place, terms in enumerate(features, 1):
        exact = (exact * RADIX + _sum(terms)) % PRIME
        rough = reduce(xor, marks(place, terms, copies), rough)
    return exact, rough


def marks(place: int, terms: Feature, copies: bool) -> Iterator[int]:
    """The bit that each term of a feature flips in the rough hash."""
    last = again = -1
    for index, value in terms:
        last, again = index, again + 1 if copies and index == last else 0
        yield _mark(place * STRIDE + index + again, value % PRIME)


@lru_cache(maxsize=1 << 14)
def _mark(index: int, value: int) -> int:
    return 1 << mix(index, value, 0) % MARKS


def of_view(game: Game, view: View) -> Iterator[tuple[Field, Entry, Feature]]:
    """Each feature, after the field and the entry whose content it is: None for a size."""
    for field, entries in compiled(game).lens.sight.by_field(view).items():
        for entry in entries:
            if field.seen_by or field.length:
                single = isinstance(entry, int) and not isinstance(field.type, t.Many)
                yield field, None, [(0, 0 if single else unpacked(entry)[0])]
            yield field, entry, _content(field.type, entry)


def of_saying(game: Game, message: int, values: Sequence[int]) -> Iterator[Feature]:
    yield [(0, message + 1)]
    for kind, value in zip(compiled(game).model.messages[message].kinds, values, strict=True):
        yield _content(kind, value)


def _sum(terms: Feature) -> int:
    return sum(weight(index) * value for index, value in terms) % PRIME


def _content(kind: t.Type, entry: Entry) -> Feature:
    if not isinstance(entry, int):
        sets = isinstance(kind, t.Many)
        items = (_sum(_content(kind, item)) if sets else item for _, item in unpacked(entry)[1])
        return [(index, item + FILLED) for index, item in enumerate(items)]
    if isinstance(kind, t.Series):
        return [(at, kind.domain.originals[x] + FILLED) for at, x in enumerate(kind.items(entry))]
    if isinstance(kind, t.Many):
        return [(kind.domain.originals[member], 1) for member in members_of(entry)]
    return [(0, entry)]
