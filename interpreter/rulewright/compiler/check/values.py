"""What a checked formula can be. Only a `Scalar` exists at run time; the rest are resolved here."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import TypeAlias

from rulewright.compiler.check.types import TRUTH, Domain, Int, Key, Many, One, Type
from rulewright.compiler.source.tree import Tree
from rulewright.compiler.syntax import ast, parser
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span


@dataclass(eq=False)
class Variable:
    """Declared state: one value, or one list, for each combination of its keys."""

    name: str
    type: Type
    keys: tuple[Key, ...]
    var: n.Var
    span: Span
    length: n.Var | None = None
    """Only a list has one. Its items lie in `var`, `capacity` slots to a list."""
    capacity: int = 1
    lasts: str = "game"
    seen_by: n.Func | None = None
    """(the keys' values): the set of players who see it. None if all always do."""
    others_see: str = "nothing"
    role: str = "state"
    """Or `pile`, `heap`, `token` or `record`."""

    @property
    def count(self) -> int:
        return prod(key.size for key in self.keys)


@dataclass(frozen=True, eq=False)
class Scalar:
    type: Type
    code: n.Expr


@dataclass(frozen=True, eq=False)
class Place:
    """A variable with its first `depth` keys given; `index` counts in units of what is left."""

    variable: Variable
    index: n.Expr
    depth: int = 0

    @property
    def keys(self) -> tuple[Key, ...]:
        return self.variable.keys[self.depth :]

    @property
    def is_list(self) -> bool:
        return not self.keys and self.variable.length is not None


@dataclass(frozen=True, eq=False)
class Items:
    items: tuple[Value, ...]


@dataclass(frozen=True, eq=False)
class Range:
    low: Scalar
    high: Scalar

    @property
    def bounds(self) -> Int:
        assert isinstance(self.low.type, Int) and isinstance(self.high.type, Int)
        return Int(self.low.type.low, max(self.low.type.low, self.high.type.high))


@dataclass(frozen=True, eq=False)
class Keyed:
    """A value for each member of a domain, as in `{white: up, black: down}`."""

    domain: Domain
    values: tuple[Value, ...]
    missing: Value | None = None
    """What it gives for a key that was left out."""


@dataclass(frozen=True, eq=False)
class Numbers:
    """A set of numbers, as in `[n for n in 1..5 if held[n]]`. Bit 0 is the lowest possible."""

    bounds: Int
    code: n.Expr


@dataclass(frozen=True, eq=False)
class Phrase:
    """Text with values in it."""

    parts: tuple[str | Scalar, ...]


@dataclass(frozen=True, eq=False)
class Action:
    """A step that gives no value."""

    body: n.Block


@dataclass(eq=False)
class History:
    index: int
    key: n.Func = field(default_factory=lambda: n.Func("history key"))
    latest: n.Var = field(default_factory=lambda: n.Var("latest key", initial=-1, scratch=True))
    """The key just remembered, until the next move begins: a position does not repeat itself."""
    forgotten: n.Var | None = None


@dataclass(eq=False)
class Definition:
    """A named formula or procedure. It is checked anew for each way it is called."""

    name: str
    span: Span
    parameters: tuple[ast.Parameter, ...]
    source: Tree
    library: bool = False
    set_form: Definition | None = None
    text: str = ""
    region: bool = False
    """It stands under the board's `regions`, where a bare number is a cell."""

    @cached_property
    def body(self) -> ast.Block:
        return parser.definition(self.source)


Value: TypeAlias = (
    Scalar | Place | Items | Range | Keyed | Numbers | Phrase | Action | History | Definition
)


def number(value: int) -> Scalar:
    return Scalar(Int(value, value), n.Const(value))


def truth(code: n.Expr) -> Scalar:
    return Scalar(TRUTH, code)


def member(domain: Domain, index: int) -> Scalar:
    return Scalar(One(domain, index >= 0), n.Const(index))


def members(domain: Domain, bits: int | None = None) -> Scalar:
    """A constant set; by default, the whole domain."""
    return Scalar(
        Many(domain), n.Const((1 << domain.size) - 1 if bits is None else bits, domain.size)
    )


def member_named(domain: Domain, name: str) -> Scalar | None:
    bits = domain.named.get(name)
    if bits is None:
        return None
    if bits.bit_count() == 1:
        return member(domain, bits.bit_length() - 1)
    return Scalar(Many(domain, alike=True), n.Const(bits, domain.size))


def typed(kind: Type, code: n.Expr) -> Scalar:
    """A scalar whose type is as narrow as constant code allows."""
    known = (code.value,) if isinstance(code, n.Const) else getattr(code, "table", None)
    if known and isinstance(kind, Int):
        kind = Int(min(known), max(known))
    elif known and isinstance(kind, One):
        kind = One(kind.domain, min(known) >= 0)
    return Scalar(kind, code)
