"""A whole ruleset as a typed tree. `model.rules` says what each part is for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from rulewright.compiler.model import spellings
from rulewright.compiler.model.components import History, Variable
from rulewright.compiler.model.declarations import Declarations, Tabled
from rulewright.compiler.model.rules import MoveKind, WordingKey
from rulewright.compiler.model.strategies import Strategy
from rulewright.compiler.typed.nodes import (
    Ask,
    Block,
    Effect,
    Local,
    Numbers,
    Range,
    Scalar,
    Secrecy,
)
from rulewright.core.nodes import Var
from rulewright.diagnostics.errors import Span


@dataclass(frozen=True)
class Formula:
    params: tuple[Local, ...]
    value: Scalar


@dataclass(frozen=True)
class Text:
    params: tuple[Local, ...]
    message: int
    say: Effect


Spelling = spellings.Spelling[Formula, Text]


@dataclass(frozen=True)
class Secret:
    seen_by: Formula
    others_see: str


@dataclass(frozen=True)
class Parameter:
    local: Local
    low: int
    size: int
    source: Range | Numbers | Scalar
    span: Span


@dataclass(frozen=True)
class Move:
    name: str
    rule: int
    index: int
    gate: Scalar
    kind: MoveKind = "player"
    parameters: tuple[Parameter, ...] = ()
    phases: int = -1
    weight: Scalar | None = None
    body: Block = ()
    notation: tuple[str | Text, ...] = ()
    seen_by: Scalar | None = None
    unasked: bool = False
    base: int = 0
    nameless: bool = False
    times: Var | None = None
    played: Variable | None = None
    spellings: tuple[Spelling, ...] = ()

    @property
    def count(self) -> int:
        return prod(parameter.size for parameter in self.parameters)

    @property
    def locals(self) -> tuple[Local, ...]:
        return tuple(parameter.local for parameter in self.parameters)


@dataclass(frozen=True)
class Clause:
    rule: int
    when: str
    """`setup`, `require`, `after`, `turn_start`, `turn_end`, `skip` or `flow`."""
    test: Scalar
    body: Block = ()
    move: str | None = None


@dataclass(frozen=True)
class Ranking:
    rule: int
    values: Mapping[str, Scalar]
    most: int
    depth: Scalar | None


@dataclass(frozen=True, eq=False)
class Ending:
    rule: int
    test: Scalar
    body: Block = ()
    winners: Scalar | None = None
    losers: Scalar | None = None
    payoff: Formula | None = None
    one_at_most: bool = True
    """It never names more than one winner or loser."""
    overrides: tuple[int, ...] = ()


@dataclass(frozen=True)
class Invariant:
    rule: int
    test: Scalar
    span: Span
    move: str | None
    sides: tuple[tuple[Span, Text], ...]


@dataclass(frozen=True)
class Rules:
    moves: tuple[Move, ...]
    clauses: tuple[Clause, ...]
    rankings: tuple[Ranking, ...]
    endings: tuple[Ending, ...]
    invariants: tuple[Invariant, ...]


class Sheet(NamedTuple):
    name: str
    per_player: bool
    lines: tuple[tuple[Mapping[int, str], Text], ...]


class Lined(NamedTuple):
    rule: int
    region: Formula | None
    length: int
    along: int


@dataclass(frozen=True)
class Display:
    label: Text | None = None
    note: Text | None = None
    tints: tuple[tuple[str, Formula], ...] = ()
    highlight: Formula | None = None
    panel: tuple[tuple[str, Text], ...] = ()
    each_player: tuple[tuple[str, Text], ...] = ()
    each_card: tuple[tuple[str, Text], ...] = ()
    each_move: tuple[tuple[str, Text], ...] = ()
    halos: tuple[tuple[str, Formula], ...] = ()
    dotted: Formula | None = None
    spinner: tuple[str, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    tabled: tuple[Tabled, ...] = ()
    lines: tuple[Lined, ...] = ()
    scored: str | None = None


@dataclass(frozen=True)
class Expectation:
    span: Span
    holds: Formula
    sides: tuple[tuple[Span, Text], ...]


@dataclass(frozen=True)
class Example:
    staging: Block | None
    expectations: tuple[Expectation, ...]


@dataclass(frozen=True)
class Ruleset:
    declarations: Declarations
    requests: tuple[int, ...]
    """Each distinct set of moves that some rule asks for."""
    starts: Mapping[Variable, Block]
    secrets: Mapping[Variable, Secret]
    secret_kinds: Mapping[int, Secret]
    history_keys: Mapping[History, Scalar]
    rules: Rules
    score: Formula | None
    evaluation: Formula | None
    display: Display
    examples: Mapping[str, Example]
    known_to: Mapping[Variable, Formula]
    wordings: Mapping[WordingKey, Text]
    flow: Clause | None
    pauses: Mapping[Ask, Secrecy]
    together: bool
    """Whether it has a `together` block."""
    strategies: tuple[Strategy[Local, Scalar], ...]
    guide: str | None
