"""Everything that a ruleset has declared, as its clauses see it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_

from rulewright.compiler.board.geometry import Geometry, Steps
from rulewright.compiler.check.turn import Turn
from rulewright.compiler.check.types import (
    Column,
    Domain,
    Int,
    Key,
    Many,
    One,
    Truth,
    Type,
    blank,
    width_of,
)
from rulewright.compiler.check.values import Definition, History, Value, Variable
from rulewright.compiler.source.tree import Text
from rulewright.compiler.syntax.grammar import KEYWORDS
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.inlining import Inliner
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.notes import Notes
from rulewright.diagnostics.report import Reporter

FAULTY = object()
"""In `World.memo`: the fault of this use of a definition has been reported."""


@dataclass(frozen=True)
class Message:
    """A line of narration: words, and the type of each value to go between them."""

    parts: tuple[str | Type, ...]


@dataclass(eq=False)
class Board:
    geometry: Geometry
    cells: Domain
    directions: Domain
    steps: list[Steps]
    """For each direction."""
    reaches: list[tuple[int, ...]]
    """The same as sets, since a step from a large cell may lead to several."""
    links: dict[object, n.Link] = field(default_factory=dict)

    def link(self, directions: int) -> n.Link:
        """One step in any of a set of directions."""
        if directions not in self.links:
            chosen = [each for way, each in enumerate(self.reaches) if directions >> way & 1]
            targets = (reduce(or_, (each[i] for each in chosen), 0) for i in range(self.cells.size))
            self.links[directions] = n.Link(tuple(targets))
        return self.links[directions]

    @cached_property
    def step_table(self) -> tuple[int, ...]:
        """All directions' steps, each led by the step from `none`."""
        return tuple(step for steps in self.steps for step in (-1, *steps))


class Placed:
    """Pieces that stand one to a cell: a region for each owner, and one for each kind."""

    def __init__(self, players: Domain, kinds: Domain, neutral: int, cells: int) -> None:
        self.kinds, self.neutral, self.width = kinds, neutral, cells
        pairs = [(o, k) for o in (*range(players.size), -1) for k in range(kinds.size)]
        names = [f"{players.members[o]} " * (o >= 0) + kinds.members[k] for o, k in pairs]
        self.pieces = Domain("piece", names)
        self.pieces.columns["owner"] = Column(One(players), tuple(o for o, _ in pairs))
        self.pieces.columns["kind"] = Column(One(kinds), tuple(k for _, k in pairs))
        self.by_owner = n.Var("pieces by owner", cells, players.size)
        # With a single owned kind, the owners' regions say it all.
        alone = kinds.size == 1 and not neutral
        self.by_kind = None if alone else n.Var("pieces by kind", cells, kinds.size)
        self.seen_by: dict[int, tuple[n.Func, str]] = {}
        """For each secret kind: who sees one, given (owner, cell), and what the others see."""

    @property
    def vars(self) -> list[n.Var]:
        return [self.by_owner, self.by_kind] if self.by_kind else [self.by_owner]

    def owned(self) -> n.Expr:
        regions = (b.load(self.by_owner, n.Const(p)) for p in range(self.by_owner.size))
        return b.union(regions, self.width)

    def of_kind(self, kind: n.Expr) -> n.Expr:
        return b.load(self.by_kind, kind) if self.by_kind else self.owned()

    def occupied(self) -> n.Expr:
        loose = [self.of_kind(n.Const(k)) for k in range(self.kinds.size) if self.neutral >> k & 1]
        return b.union([self.owned(), *loose], self.width)


@dataclass(eq=False)
class MoveHead:
    """What other rules may know of a move before its own rule is checked."""

    can: n.Func
    """(player): whether that player could make it, if it were their go."""
    perform: n.Func
    """(its arguments): its own steps, then its consequences."""
    in_force: bool = False
    dropped: bool = False
    """A variant took its rule away."""
    times: n.Var | None = None
    played: Variable | None = None

    @classmethod
    def named(cls, name: str, dropped: bool = False) -> MoveHead:
        return cls(n.Func(f"can {name}", (n.Local("player"),)), n.Func(name), dropped=dropped)


def check_name(name: Text) -> None:
    """A name must be one word that a formula could use."""
    if name.value in KEYWORDS:
        message = f"`{name.value}` is a word of the language, so it cannot be a name."
        raise error(name.span, "bad-name", message)
    if not name.value.isidentifier():
        joined = re.sub(r"[-\s]+", "_", name.value)
        mended = name.span.replaced(joined) if joined.isidentifier() else None
        message = "A name is one word of letters, digits and `_`, and does not begin with a digit."
        raise error(name.span, "bad-name", message, mended)


class World:
    def __init__(self, seats: list[str], count: int, report: Reporter, notes: Notes) -> None:
        self.report, self.notes = report, notes
        self.seats = seats
        """Every player's name, even of those who are `absent` from a game of this size."""
        self.absent = seats[count:]
        self.players = players = Domain("player", seats[:count])
        self.turn = Turn(players.size)
        self.domains: list[Domain] = [players]
        """In the order in which a bare name is looked for among their members."""
        self.choices: list[Domain] = []
        """The options' choices, which are names only beside their option."""
        self.declared: dict[str, Value] = {}
        self.places: dict[str, Span] = {}
        self.broken: set[str] = set()
        """Names whose declarations were faulty, so that uses of them stay quiet."""
        self.used: set[str] = set()
        self.built_ins_used: set[str] = set()
        self.library: dict[str, Definition] = {}
        self.variables: list[Variable] = []
        self.extra_vars: list[n.Var] = []
        self.histories: list[History] = []
        self.board: Board | None = None
        self.placed: Placed | None = None
        self.cards: Domain | None = None
        self.phase: Variable | None = None
        self.moves = Domain("move", [])
        self.heads: list[MoveHead] = []
        self.texts: list[str] = [""]
        self._text_numbers = {"": 0}
        self.messages: list[Message] = []
        self.speaks = False
        """Whether any rule uses `say`."""
        self.memo: dict[object, object] = {}
        self.pure: set[n.Func] = set()
        """Functions that read and write no state."""
        self.inliner = Inliner()
        self.folding_fuel = 1_500_000
        self.complete = False
        """Whether every name has been declared."""
        self.level = 0
        """How deep the checker now is in formulas, steps and the definitions that they use."""
        self._nodes = 0
        self._state_bytes = 0

    @contextmanager
    def declaring(self, name: Text) -> Iterator[None]:
        """Records a fault in a declaration, and keeps later uses of its name quiet."""
        self.broken.add(name.value)
        with self.report.attempt():
            yield
            self.broken.discard(name.value)

    @contextmanager
    def tentatively(self) -> Iterator[Reporter]:
        """Keeps the block's faults apart, so that it can be checked again in another way."""
        outer, known = self.report, len(self.memo)
        self.report = inner = Reporter()
        try:
            with inner.attempt():
                yield inner
        finally:
            self.report = outer
            for key in [key for key in list(self.memo)[known:] if self.memo[key] is FAULTY]:
                del self.memo[key]

    def check_free(self, name: Text) -> None:
        check_name(name)
        if name.value in self.places:
            line = self.places[name.value].line
            message = f"`{name.value}` already names something else, on line {line}."
            raise error(name.span, "duplicate-name", message)

    def declare(self, name: Text, value: Value) -> None:
        self.check_free(name)
        self.declared[name.value] = value
        self.places[name.value] = name.span

    def add_variable(
        self, name: str, span: Span, kind: Type, keys: tuple[Key, ...] = (), capacity: int = 0
    ) -> Variable:
        var = n.Var(name, width_of(kind), initial=blank(kind))
        if isinstance(kind, Int):
            var.low, var.high = kind.low, kind.high
            var.initial = min(max(0, kind.low), kind.high)
        elif isinstance(kind, One):
            var.low, var.high = -1, kind.domain.size - 1
        elif isinstance(kind, Truth):
            var.low, var.high = 0, 1
        variable = Variable(name, kind, keys, var, span, capacity=capacity or 1)
        var.size = variable.count * variable.capacity
        if capacity:
            variable.length = n.Var(f"length of {name}", size=variable.count, low=0, high=capacity)
        self.reserve(span, var, *filter(None, [variable.length]))
        self.variables.append(variable)
        return variable

    def reserve(self, span: Span, *added: n.Var) -> None:
        self._state_bytes += sum(var.size * var.slot_bytes for var in added)
        if self._state_bytes > limits.STATE_BYTES:
            raise limits.exceeded(span, "state", "bytes of state", limits.STATE_BYTES)

    def spend(self, span: Span, nodes: int = 1) -> None:
        self._nodes += nodes
        if self._nodes > limits.CORE_NODES:
            raise limits.too_large(span)

    def text(self, words: str) -> int:
        if words not in self._text_numbers:
            self._text_numbers[words] = len(self.texts)
            self.texts.append(words)
        return self._text_numbers[words]

    def domain(self, name: str) -> Domain | None:
        return next(
            (domain for domain in self.domains if name in (domain.name, *domain.also)), None
        )

    def domain_in_any_case(self, name: str) -> Domain | None:
        alike = (domain for domain in self.domains if domain.name.casefold() == name.casefold())
        return self.domain(name) or next(alike, None)

    def need_board(self, span: Span) -> Board:
        if self.board is None:
            raise error(span, "missing-section", "This needs a `board`, and the game has none.")
        return self.board

    def need_placed(self, span: Span) -> Placed:
        if self.placed is None:
            message = "This needs `pieces` that stand one to a cell, and the game has none."
            raise error(span, "missing-section", message)
        return self.placed

    def region_type(self, span: Span) -> Many:
        return Many(self.need_board(span).cells)

    def is_cells(self, domain: Domain) -> bool:
        return self.board is not None and domain is self.board.cells
