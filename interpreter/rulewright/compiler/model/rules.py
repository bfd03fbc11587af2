"""The rules as core code, each clause apart. Lowering joins them into a program."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Literal, NamedTuple

from rulewright.compiler.model import spellings
from rulewright.compiler.model.components import History, Variable
from rulewright.compiler.model.declarations import Declarations, Message, Tabled
from rulewright.compiler.model.pauses import Answer, Machine
from rulewright.compiler.model.strategies import Strategy
from rulewright.compiler.model.turn import Turn
from rulewright.compiler.model.types import Domain, Type, domain_of
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span

MoveKind = Literal["player", "chance", "together"]
WordingKey = tuple[str, int, str]
"""`told`, `prompt` or `refusal`; its rule; and the name of the move, or none for an ending."""


@dataclass(frozen=True)
class Shown:
    """Text with values in it. Running `func` ends with a `Say` that holds the values."""

    message: Message
    func: n.Func


Part = tuple[Shown, tuple[int, ...]]
"""A formula in the written form of a move, and the parameters that it depends on."""
Spelling = spellings.Spelling[n.Func, Part]
"""Its code takes the move's arguments, and runs in the position before the move."""


class Secret(NamedTuple):
    seen_by: n.Func
    """The set of players who see it, given a variable's keys, or a piece's owner and cell."""
    others_see: str


@dataclass(frozen=True, eq=False)
class Parameter:
    """One choice within a move. Its value less `low` is a digit of the move's id."""

    name: str
    type: Type
    local: n.Local
    low: int
    size: int
    members: n.Expr | None = None
    """The set of its values, each less `shift`; or else it runs `between` two numbers."""
    shift: int = 0
    between: tuple[n.Expr, n.Expr] = (b.ZERO, b.ZERO)
    values: tuple[int, ...] = ()
    """For an answer, the value of each digit instead."""

    @property
    def domain(self) -> Domain | None:
        return domain_of(self.type)


@dataclass(frozen=True, eq=False)
class Clause:
    """Code, with the rule that it belongs to."""

    rule: int
    test: n.Expr = b.TRUE
    body: n.Block = ()


@dataclass(frozen=True, eq=False)
class MoveRule:
    name: str
    rule: int
    index: int
    """Among the ruleset's moves, as a set of them is kept."""
    kind: MoveKind
    base: int
    """Its first id."""
    unasked: bool
    nameless: bool
    """Those who do not see it cannot tell it from some other secret move."""
    times: n.Var | None
    played: Variable | None
    """What `times` and `played` read, if any rule does."""
    parameters: tuple[Parameter, ...]
    gate: n.Expr
    """Its `phase` and `when`."""
    weight: n.Expr
    conditions: tuple[Clause, ...]
    body: n.Block
    consequences: tuple[Clause, ...]
    notation: tuple[str | Part, ...]
    seen_by: n.Func | None
    """(mover, its arguments): who sees it made. None if all do."""
    can: n.Func
    """(player): whether that player could make it, if it were their go."""
    perform: n.Func
    """(its arguments): its own steps, then its consequences."""
    answer: Answer | None = None
    """Set if its moves answer a pause. It then has no clauses of its own."""
    spellings: tuple[Spelling, ...] = ()

    @property
    def count(self) -> int:
        return prod(parameter.size for parameter in self.parameters)

    @property
    def locals(self) -> tuple[n.Local, ...]:
        return tuple(parameter.local for parameter in self.parameters)


@dataclass(frozen=True, eq=False)
class Ranking:
    rule: int
    values: Mapping[MoveRule, n.Expr]
    """A move that is not here ranks 0."""
    most: int
    """The highest that one move can rank."""
    depth: n.Expr | None


@dataclass(frozen=True, eq=False)
class Ending:
    rule: int
    test: n.Expr
    body: n.Block
    winners: n.Expr | None
    losers: n.Expr | None
    payoff: n.Func | None
    overrides: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Invariant:
    rule: int
    test: n.Expr
    span: Span
    move: MoveRule | None
    """It is tested only after this move, whose parameters it may use."""
    sides: tuple[tuple[Span, Shown], ...]
    """As for an `Expectation`."""


class Sheet(NamedTuple):
    name: str
    per_player: bool
    lines: tuple[tuple[Mapping[int, str], Shown], ...]
    """Each is (player, item), and is shown once for each item, under that item's heading."""


class Lined(NamedTuple):
    """An ending's `has_line`. With no region that stands alone, each player's pieces are tried."""

    rule: int
    region: n.Func | None
    length: int
    along: int


@dataclass(frozen=True, eq=False)
class Display:
    label: Shown | None
    note: Shown | None
    tints: tuple[tuple[str, n.Func], ...]
    highlight: n.Func | None
    panel: tuple[tuple[str, Shown], ...]
    each_player: tuple[tuple[str, Shown], ...]
    each_card: tuple[tuple[str, Shown], ...]
    each_move: tuple[tuple[str, Shown], ...]
    halos: tuple[tuple[str, n.Func], ...]
    dotted: n.Func | None
    spinners: tuple[str, ...]
    """The names of their moves."""
    sheets: tuple[Sheet, ...]
    tabled: tuple[Tabled, ...]
    lines: tuple[Lined, ...]
    scored: str | None
    """The heading of the fact in `each_player` that is the score, if one is."""


@dataclass(frozen=True)
class Expectation:
    span: Span
    holds: n.Func
    sides: tuple[tuple[Span, Shown], ...]
    """The parts of the formula whose values explain a failure."""


@dataclass(frozen=True, eq=False)
class Example:
    staging: n.Block | None
    """Changes the set-up into the example's position, if it gives one."""
    expectations: tuple[Expectation, ...]


@dataclass(frozen=True, eq=False)
class Model(Declarations):
    """One ruleset, under certain options and for so many players."""

    turn: Turn
    flow: Clause | None
    machine: Machine | None
    """None if no step can pause."""
    nests: bool
    """Whether effects start effects, so that `turn.depth` is stored."""
    scratch: frozenset[n.Var]
    """Two positions that differ only here are equal."""
    starts: Mapping[Variable, n.Block]
    """What gives each variable its first value."""
    secrets: Mapping[Variable, Secret]
    secret_kinds: Mapping[int, Secret]
    known_to: Mapping[Variable, n.Func]
    """(a pile's keys): the players who count its cards among those that they know of."""
    history_keys: Mapping[History, n.Func]
    setup: tuple[Clause, ...]
    moves: tuple[MoveRule, ...]
    rankings: tuple[Ranking, ...]
    turn_start: tuple[Clause, ...]
    turn_end: tuple[Clause, ...]
    skips: tuple[Clause, ...]
    endings: tuple[Ending, ...]
    invariants: tuple[Invariant, ...]
    score: n.Func | None
    evaluation: n.Func | None
    display: Display
    wordings: Mapping[WordingKey, Shown]
    """Each takes the move's arguments, but for a `prompt`."""
    examples: Mapping[str, Example]
    """Those written for these options and this many players."""
    set_forms: Mapping[n.Func, Span]
    """The ruleset's own definitions that have a `wherever`, and where that stands."""
    strategies: tuple[Strategy[n.Local, n.Expr], ...] = ()
    guide: int | None = None
    """The strategy that guides the computer's playouts."""

    @property
    def steps(self) -> list[tuple[int, n.Block]]:
        """What each rule does, apart from the flow."""
        clauses: list[Clause | MoveRule | Ending] = [*self.setup, *self.moves, *self.endings]
        clauses += (each for move in self.moves for each in move.consequences)
        clauses += (*self.turn_start, *self.turn_end, *self.skips)
        return [(each.rule, each.body) for each in clauses]

    @cached_property
    def spellings(self) -> tuple[Spelling, ...]:
        return tuple(each for move in self.moves for each in move.spellings)

    @property
    def has_fog(self) -> bool:
        return bool(self.units and self.units.cell in self.secrets)

    @property
    def has_secrets(self) -> bool:
        return bool(self.secrets or self.secret_kinds or any(move.seen_by for move in self.moves))

    @property
    def action_count(self) -> int:
        return sum(move.count for move in self.moves)
