"""The symbol index: from each use of a name to its declaration, and back."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.compiler.model.types import Type
from rulewright.diagnostics.errors import Span


@dataclass(frozen=True)
class Symbol:
    name: str
    sort: str
    """`local`, `declared`, `built-in`, `column`, `rule`, or the kind of which it is a member."""
    span: Span | None
    """Where it is declared. A built-in, or a cell of a grid, has no such place."""


@dataclass(frozen=True)
class Mention:
    span: Span
    symbol: Symbol
    type: Type | None
    """What the name gave here, if that is a single value."""


@dataclass(frozen=True)
class Term:
    """A name that a formula could use, whether or not any does."""

    symbol: Symbol
    meaning: str
    """What sort of thing it is, in an author's words."""
    text: str = ""
    signature: str = ""
    """With its inputs, if it takes any."""
    type: Type | None = None
    part_of: str = ""
    """The kind of thing after whose dot it stands."""


@dataclass(frozen=True)
class Index:
    mentions: tuple[Mention, ...]
    """A name in a definition has one for each thing that it meant, in all the ways it is called."""
    terms: tuple[Term, ...] = ()
    """Listed only for an editor."""

    def uses(self, symbol: Symbol) -> list[Span]:
        spans = {each.span for each in self.mentions if each.symbol == symbol}
        return sorted(spans, key=lambda span: (span.file, span.line, span.column))
