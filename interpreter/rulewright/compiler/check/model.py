"""A checked ruleset: what lowering turns into a program, and views turn into words and scenes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Literal, TypeAlias

from rulewright.compiler.check.types import Domain, Type
from rulewright.compiler.check.values import Variable
from rulewright.compiler.check.world import Message, MoveHead, World
from rulewright.compiler.source.document import Document
from rulewright.compiler.source.tree import Map
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span
from rulewright.scene.model import Card, Piece

OptionValue: TypeAlias = bool | int | str


@dataclass(frozen=True)
class Option:
    """A setting that a ruleset offers."""

    name: str
    text: str
    choices: Sequence[OptionValue]
    default: OptionValue


@dataclass(frozen=True)
class Rule:
    """A rule in force. One that is not `enforced` is a sentence alone, left to honour."""

    name: str
    group: str
    text: str
    enforced: bool


@dataclass(frozen=True)
class Clock:
    rule: str
    seconds: float
    late: str


@dataclass
class Conduct:
    no_undo: str | None = None
    """The rule that forbids taking a move back."""
    clock: Clock | None = None


@dataclass(frozen=True)
class Shown:
    """Text with values in it. Running `func` ends with a `Say` that holds the values."""

    message: Message
    func: n.Func


@dataclass(eq=False)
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

    @property
    def domain(self) -> Domain | None:
        found: Domain | None = getattr(self.type, "domain", None)
        return found


@dataclass(eq=False)
class Clause:
    """Code, with the rule that it belongs to."""

    rule: int
    test: n.Expr = b.TRUE
    body: n.Block = ()


@dataclass(eq=False)
class MoveRule:
    name: str
    rule: int
    index: int
    """Among the ruleset's moves, as a set of them is kept."""
    head: MoveHead
    kind: Literal["player", "chance", "together"]
    parameters: list[Parameter] = field(default_factory=list)
    gate: n.Expr = b.TRUE
    """Its `phase` and `when`."""
    phases: int = -1
    weight: n.Expr = b.ONE
    conditions: list[Clause] = field(default_factory=list)
    body: n.Block = ()
    consequences: list[Clause] = field(default_factory=list)
    notation: list[str | tuple[Shown, tuple[int, ...]]] = field(default_factory=list)
    """Words, and formulas with the parameters that each depends on."""
    seen_by: n.Func | None = None
    """(mover, its arguments): who sees it made. None if all do."""
    unasked: bool = True
    nameless: bool = False
    """Those who do not see it cannot tell it from some other secret move."""
    base: int = 0

    @property
    def count(self) -> int:
        return prod(parameter.size for parameter in self.parameters)

    @property
    def locals(self) -> tuple[n.Local, ...]:
        return tuple(parameter.local for parameter in self.parameters)


@dataclass(eq=False)
class Ranking:
    rule: int
    values: dict[MoveRule, n.Expr] = field(default_factory=dict)
    """A move that is not here ranks 0."""
    most: int = 0
    """The highest that one move can rank."""
    depth: n.Expr | None = None


@dataclass(eq=False)
class Ending:
    rule: int
    test: n.Expr
    body: n.Block
    winners: n.Expr | None = None
    losers: n.Expr | None = None
    payoff: n.Func | None = None
    overrides: list[int] = field(default_factory=list)
    one_at_most: bool = True
    """It never names more than one winner or loser."""


@dataclass(eq=False)
class Invariant:
    rule: int
    test: n.Expr
    span: Span
    move: MoveRule | None = None
    """It is tested only after this move, whose parameters it may use."""


@dataclass(eq=False)
class Look:
    """How a heap or token is drawn: a piece for each owner, with the one for nobody last."""

    variable: Variable
    pieces: list[Piece]
    owner: int = -1
    colours: list[str] = field(default_factory=list)
    """For a token's entries in turn, if they are not their owners'."""


@dataclass
class Display:
    style: str = "squares"
    colour: str = ""
    colours: list[str] = field(default_factory=list)
    """For each player."""
    pieces: list[Piece] = field(default_factory=list)
    """For each member of `Placed.pieces`."""
    loose: list[Look] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    label: Shown | None = None
    note: Shown | None = None
    tints: list[tuple[str, n.Func]] = field(default_factory=list)
    highlight: n.Func | None = None
    panel: list[tuple[str, Shown]] = field(default_factory=list)
    each_player: list[tuple[str, Shown]] = field(default_factory=list)
    dice: list[Variable] = field(default_factory=list)


@dataclass(eq=False)
class Example:
    source: Map
    staging: n.Block | None = None
    """Changes the set-up into the example's position, if it gives one."""
    counted: bool = True
    """False if `times()` does not tell how the position came about."""
    expectations: list[Expectation] = field(default_factory=list)


@dataclass(frozen=True)
class Expectation:
    span: Span
    holds: n.Func
    sides: tuple[tuple[Span, Shown], ...]
    """The parts of the formula whose values explain a failure."""


@dataclass(eq=False)
class Ruleset:
    document: Document
    world: World
    player_counts: range
    default_count: int
    settings: list[Option] = field(default_factory=list)
    options: dict[str, OptionValue] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)
    """Those in force. Everything else names a rule by its place here."""
    spans: list[Span] = field(default_factory=list)
    conduct: Conduct = field(default_factory=Conduct)
    starts: dict[Variable, n.Block] = field(default_factory=dict)
    """What gives each variable its first value."""
    setup: list[Clause] = field(default_factory=list)
    moves: list[MoveRule] = field(default_factory=list)
    rankings: list[Ranking] = field(default_factory=list)
    turn_start: list[Clause] = field(default_factory=list)
    turn_end: list[Clause] = field(default_factory=list)
    skips: list[Clause] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)
    invariants: list[Invariant] = field(default_factory=list)
    conditional: set[int] = field(default_factory=set)
    """The rules that act only `when` something holds, so that their firing is news."""
    score: n.Func | None = None
    evaluation: n.Func | None = None
    payoff_range: tuple[int, int] = (-1, 1)
    payoff_sum: int | None = None
    ply_limit: int = 0
    display: Display = field(default_factory=Display)
    examples: dict[str, Example] = field(default_factory=dict)
    """Those written for these options and this many players."""

    @property
    def has_secrets(self) -> bool:
        world = self.world
        hidden: list[Variable | MoveRule] = [*world.variables, *self.moves]
        return any(each.seen_by for each in hidden) or bool(world.placed and world.placed.seen_by)

    @property
    def action_count(self) -> int:
        return sum(move.count for move in self.moves)
