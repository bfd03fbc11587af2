"""The types of the language."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TypeAlias

from rulewright.compiler.source.table import identifier
from rulewright.core.nodes import HIGHEST, LOWEST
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
    """Its members come from a spreadsheet, so they are written for people, and have `aliases`."""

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
        """For each member, the first with its name: copies of a card look alike."""
        first: dict[str, int] = {}
        return tuple(first.setdefault(name, at) for at, name in enumerate(self.members))

    @cached_property
    def aliases(self) -> dict[str, str]:
        """`fire_bolt` for `Fire Bolt`, unless that could be either of two."""
        names = list(self.named) if self.loose else []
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
class Gate:
    """Within text: a truth that says whether the next `parts` parts are shown."""

    parts: int


Type: TypeAlias = Int | Truth | Words | Nothing | One | Many | Gate
Key: TypeAlias = Domain | Int
"""What a variable is kept for each of."""

INT, TRUTH, WORDS, NOTHING = Int(), Truth(), Words(), Nothing()


PLAIN: dict[str, Type] = {"number": INT, "flag": TRUTH, "text": WORDS}
"""The types that an author names with one word, in `state` and in a table's heading."""


@lru_cache(maxsize=64)
def numbers_in(run: Int) -> Domain:
    return Domain("number", tuple(map(str, range(run.low, run.high + 1))))


def key_type(key: Key) -> Type:
    return One(key, True) if isinstance(key, Domain) else key


def width_of(kind: Type) -> int:
    return kind.domain.size if isinstance(kind, Many) else 0


def widened(kind: Type) -> Type:
    """The type of a variable that starts with a value of this type."""
    if isinstance(kind, One):
        return One(kind.domain)
    return INT if isinstance(kind, Int) else kind


def is_card(kind: Type) -> bool:
    """Whether it is one card of a deck that has copies: one in particular, or any by its name."""
    return (isinstance(kind, One) and kind.domain.has_copies) or getattr(kind, "alike", False)


def blank(kind: Type) -> int:
    """What stands where nothing was given: none, or else zero, false or the empty set."""
    return -1 if isinstance(kind, One | Nothing) else 0


def article(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"


def describe(kind: Type) -> str:
    match kind:
        case One(domain):
            return article(domain.name)
        case Words(cause) if cause:
            return f"text (because of {cause})"
        case Many(domain):
            return "a region" if domain.name == "cell" else f"a set of {domain.name}s"
    return {Int: "a number", Truth: "true or false", Words: "text", Nothing: "none"}[type(kind)]
