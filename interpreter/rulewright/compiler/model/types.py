"""The types of the language."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TypeAlias
from weakref import WeakValueDictionary

from rulewright.compiler.source.table import identifier
from rulewright.core.nodes import HIGHEST, LOWEST
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span


@dataclass(frozen=True, eq=False)
class Domain:
    """A finite kind of thing: players, cells, directions, the rows of a table."""

    name: str
    members: tuple[str, ...]
    columns: Mapping[str, Column] = field(default_factory=dict)
    places: Mapping[str, Span] = field(default_factory=dict)
    """Where each member is declared, if it is."""
    also: tuple[str, ...] = ()
    """Other names for the kind, where English leaves it in doubt."""
    loose: bool = False
    """Its members come from a table, so they are written for people, and have `aliases`."""
    separate: int = 0
    """The set of cards whose copies are told apart, and so are separate choices."""
    of: Key | None = None
    """For the domain of bundles, what they are bundles of. See `bundles_of`."""

    @property
    def size(self) -> int:
        return len(self.members)

    @cached_property
    def named(self) -> dict[str, int]:
        """The set of members with each name. Only the copies of a card share one."""
        sets: dict[str, int] = {}
        for index, member in enumerate(self.members):
            sets[member] = sets.get(member, 0) | 1 << index
        return sets

    @cached_property
    def originals(self) -> tuple[int, ...]:
        """For each member, the first that nobody can tell from it."""
        return tuple((twins & -twins).bit_length() - 1 for twins in self.twins)

    @cached_property
    def twins(self) -> tuple[int, ...]:
        """For each member, the set of all that nobody can tell from it."""
        each = enumerate(self.members)
        return tuple(1 << at if self.separate >> at & 1 else self.named[name] for at, name in each)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """As members are shown and typed: a separate copy has its number, as in `wolf 2`."""

        def label(at: int, name: str) -> str:
            copies = self.named[name]
            number = (copies & (2 << at) - 1).bit_count()
            return name if copies == self.twins[at] else f"{name} {number}"

        return tuple(label(*each) for each in enumerate(self.members))

    @cached_property
    def aliases(self) -> dict[str, str]:
        return self.plain_names if self.loose else {}

    @cached_property
    def plain_names(self) -> dict[str, str]:
        """`fire_bolt` for `Fire Bolt`, unless that could be either of two."""
        names = list(self.named)
        counts = Counter(map(identifier, names))
        return {identifier(name): name for name in names if counts[identifier(name)] == 1}

    @cached_property
    def numbers(self) -> Int | None:
        """The range that the members' names are, if they are one."""
        if not self.members or not re.fullmatch("-?[0-9]{1,18}", self.members[0]):
            return None
        run = Int(int(self.members[0]), int(self.members[0]) + self.size - 1)
        return run if self.members == tuple(map(str, range(run.low, run.high + 1))) else None

    @property
    def has_copies(self) -> bool:
        return len(self.named) < self.size


@dataclass(frozen=True)
class Column:
    type: Type
    values: tuple[int, ...]
    span: Span | None = None


@dataclass(frozen=True)
class Int:
    low: int = LOWEST
    high: int = HIGHEST

    @property
    def size(self) -> int:
        return self.high - self.low + 1


@dataclass(frozen=True)
class Truth:
    pass


@dataclass(frozen=True)
class Words:
    """Text, as an index into the ruleset's texts. It can be shown and compared, no more."""

    cause: str = field(default="", compare=False)
    """For a table's column, the cell that kept it from being anything else."""


@dataclass(frozen=True)
class Nothing:
    """The type of `none` and of `[]`, which fit any member or set."""


@dataclass(frozen=True)
class One:
    domain: Domain
    sure: bool = False
    """It is certainly not `none`, so using it needs no test."""
    alike: bool = field(default=False, compare=False)
    """It is a card that a table names, so any copy will do."""


@dataclass(frozen=True)
class Many:
    domain: Domain
    alike: bool = field(default=False, compare=False)
    """It stands for one card: its members are copies of that card, and any of them will do."""


@dataclass(frozen=True)
class Series:
    """Some members in order, as one value: `bits` bits for each, which hold its index plus 1."""

    domain: Domain
    room: int = 0
    """How many it can hold, where a member may stand in it more than once."""

    @property
    def bits(self) -> int:
        return self.domain.size.bit_length()

    @property
    def capacity(self) -> int:
        return self.room or min(self.domain.size, limits.SERIES)

    def items(self, value: int) -> list[int]:
        fields = (value >> at * self.bits & (1 << self.bits) - 1 for at in range(self.capacity))
        return [field - 1 for field in fields if field]


@dataclass(frozen=True)
class Gate:
    """Within text: a truth that says whether the next `parts` parts are shown."""

    parts: int


Type: TypeAlias = Int | Truth | Words | Nothing | One | Many | Series | Gate
Key: TypeAlias = Domain | Int
"""What a variable is kept for each of."""

INT, TRUTH, WORDS, NOTHING = Int(), Truth(), Words(), Nothing()


PLAIN: dict[str, Type] = {"number": INT, "flag": TRUTH, "text": WORDS}
"""The types that an author names with one word, in `state` and in a table's heading."""


@lru_cache(maxsize=64)
def numbers_in(run: Int) -> Domain:
    return Domain("number", tuple(map(str, range(run.low, run.high + 1))))


_bundles: WeakValueDictionary[Key, Domain] = WeakValueDictionary()


def bundles_of(key: Key) -> Domain:
    """A bundle is a set of this domain, which has many copies of each of the key's members. It
    always holds the first copies, so that equal bundles are equal sets."""
    if known := _bundles.get(key):
        return known
    names = (key if isinstance(key, Domain) else numbers_in(key)).members
    copies = tuple(name for name in names for _ in range(limits.BUNDLE))
    return _bundles.setdefault(key, Domain("bundle", copies, of=key))


def bundled(kind: Type | None) -> Key | None:
    """What it is the type of bundles of, if it is."""
    return kind.domain.of if isinstance(kind, Many) else None


@lru_cache(maxsize=64)
def bundle_masks(width: int) -> tuple[int, ...]:
    """For each kind, the bundle that has all there can be of it."""
    return tuple((1 << limits.BUNDLE) - 1 << at for at in range(0, width, limits.BUNDLE))


@lru_cache(maxsize=64)
def bundle_levels(width: int) -> tuple[int, ...]:
    """For each count, the bundle that has so many of every kind."""
    firsts = sum(1 << at for at in range(0, width, limits.BUNDLE))
    return tuple(firsts * ((1 << count) - 1) for count in range(limits.BUNDLE + 1))


def bundle_counts(domain: Domain, bundle: int) -> list[int]:
    return [(bundle & mask).bit_count() for mask in bundle_masks(domain.size)]


def key_type(key: Key) -> Type:
    return One(key, True) if isinstance(key, Domain) else key


def width_of(kind: Type) -> int:
    if isinstance(kind, Series):
        return kind.bits * kind.capacity
    return kind.domain.size if isinstance(kind, Many) else 0


def widened(kind: Type) -> Type:
    """The type of a variable that starts with a value of this type."""
    if isinstance(kind, One):
        return One(kind.domain)
    return INT if isinstance(kind, Int) else kind


def domain_of(kind: Type | None) -> Domain | None:
    return kind.domain if isinstance(kind, One | Many | Series) else None


def lowest(key: Key) -> int:
    """The number, or the index of the member, that comes first."""
    return key.low if isinstance(key, Int) else 0


def hull(*runs: Int) -> Int:
    """The narrowest range that takes them all in."""
    return Int(min(run.low for run in runs), max(run.high for run in runs))


def or_blank(kind: Type) -> Type:
    """The type of a value that may be missing, and is then 0 or none."""
    if isinstance(kind, Int):
        return hull(kind, Int(0, 0))
    return replace(kind, sure=False) if isinstance(kind, One) else kind


def is_name(kind: Type | None) -> bool:
    """Whether it is a card given by its name, so that any copy will do."""
    return isinstance(kind, One | Many) and kind.alike


def is_card(kind: Type) -> bool:
    """Whether it is one card of a deck that has copies: one in particular, or any by its name."""
    return (isinstance(kind, One) and kind.domain.has_copies) or is_name(kind)


def blank(kind: Type) -> int:
    """What stands where nothing was given: none, or else zero, false or the empty set."""
    return -1 if isinstance(kind, One | Nothing) else 0


def article(noun: str) -> str:
    return f"{'an' if re.match('(?!unit)[aeiou]|$', noun) else 'a'} {noun}"


def describe(kind: Type) -> str:
    match kind:
        case One(domain):
            return article(domain.name)
        case Words(cause) if cause:
            return f"text (because of {cause})"
        case Series(domain):
            return f"a list of {getattr(domain.of or domain, 'name', 'number')}s"
        case Many(Domain(of=Int(low, high))):
            return f"a bundle of numbers from {low} to {high}"
        case Many(Domain(of=Domain(name))):
            return f"a bundle of {name}s"
        case Many(domain):
            return "a region" if domain.name == "cell" else f"a set of {domain.name}s"
    return {Int: "a number", Truth: "true or false", Words: "text", Nothing: "none"}[type(kind)]
