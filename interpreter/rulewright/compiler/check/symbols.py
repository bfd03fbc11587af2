"""The symbol table: all that a ruleset has declared so far, and what its clauses have needed.

It is the one thing that checking changes, and nothing outside the checker sees it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from math import prod
from pathlib import PurePath
from types import MappingProxyType
from typing import Any

from rulewright.compiler.check.folding import Folder
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Board, History, Placed, Role, Units, Variable
from rulewright.compiler.model.declarations import Message
from rulewright.compiler.model.shapes import Shapes
from rulewright.compiler.model.tiles import Growth, Tiling
from rulewright.compiler.model.turn import Turn
from rulewright.compiler.source.document import Document
from rulewright.compiler.source.tree import Text
from rulewright.compiler.syntax import ast
from rulewright.compiler.syntax.grammar import KEYWORDS
from rulewright.compiler.typed.index import Mention, Symbol
from rulewright.compiler.typed.nodes import Ask, Definition, Node, Place, Routine, Scalar, Value
from rulewright.compiler.typed.piles import Stock
from rulewright.core.nodes import HIGHEST, LOWEST, Var
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import Reporter

LIBRARY = "<library>/"
FAULTY = object()
"""In `Symbols.instances`: the fault of this use of a definition has been reported."""


@dataclass
class MoveHead:
    """What other rules may know of a move before its own rule is checked."""

    in_force: bool = False
    dropped: bool = False
    """A variant took its rule away."""
    times: Var | None = None
    played: Variable | None = None

    def counter(self) -> Var:
        self.times = self.times or Var("times", low=0, high=limits.MOST_PLIES * limits.PLAYERS * 64)
        return self.times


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


class Symbols:
    def __init__(
        self, document: Document, report: Reporter, seats: Sequence[Text], count: int
    ) -> None:
        self.document, self.report, self.notes = document, report, document.notes
        self.seats = [seat.value for seat in seats]
        """Every player's name, even of those who are `absent` from a game of this size."""
        self.absent = self.seats[count:]
        self.domains: list[t.Domain] = []
        """In the order in which a bare name is looked for among their members."""
        self._columns: dict[t.Domain, dict[str, t.Column]] = {}
        self.players = self.add_domain("player", seats[:count])
        self.choices: list[t.Domain] = []
        """The options' choices, which are names only beside their option."""
        self.guessed: set[t.Domain] = set()
        """The kinds that were made of the words in one column."""
        self.declared: dict[str, Value] = {}
        self.places: dict[str, Span] = {}
        self.broken: set[str] = set()
        """Names whose declarations were faulty, so that uses of them stay quiet."""
        self.library: dict[str, Definition] = {}
        self.variables: list[Variable] = []
        self.histories: list[History] = []
        self.board: Board | None = None
        self.placed: Placed | None = None
        self.units: Units | None = None
        self.cards: t.Domain | None = None
        self.stock = Stock([], frozenset())
        self.tiling: Tiling | None = None
        self.shapes: Shapes | None = None
        self.growth: Growth | None = None
        self.parts: dict[tuple[t.Domain, str], Callable[[Any, Scalar, Span], Scalar | Place]] = {}
        """What `thing.name` gives, where that is worked out in play. Each takes a context."""
        self.set_parts: dict[tuple[t.Domain, str], Callable[[Any, Scalar, Span], Scalar]] = {}
        """The same, for parts that a whole set has."""
        self.phase: Variable | None = None
        self.moves = t.Domain("move", ())
        self.heads: list[MoveHead] = []
        self.complete = False
        """Whether every name has been declared."""

        self.texts = [""]
        self.messages: list[Message] = []
        self.requests: list[int] = []
        self.forgetful: set[History] = set()
        self.card_keys: dict[Variable, dict[str, Span]] = {}
        self.hiding: dict[Span, ast.Let | ast.For] = {}
        """Each that takes the name of a variable, by the place of that name."""
        self.aliased = False
        """Whether a formula has called something by one of its kind's `aliases`."""
        self.instances: dict[object, object] = {}
        self.turn_order: dict[str, Variable] = {}
        self.pauses: list[Ask] = []
        self.dice: frozenset[str] = frozenset()
        """The names of the kinds that are rolled, and whose lists therefore keep their repeats."""
        self.listed: set[t.Domain] = set()
        """The kinds of which a list that may have repeats was kept as a set."""
        self.merged: dict[Span, tuple[t.Domain | None, str]] = {}
        """Where repeats were plainly lost: their kind, or None for numbers, and the remedy."""
        self.flattened: dict[Span, tuple[set[object], str]] = {}
        """Where a bundle was stored as a set: what holds it, and the remedy."""
        self.uneven: dict[Span, tuple[str, str | None]] = {}
        """Each roll whose even odds may not be meant: the warning, and the line mended."""
        self.card_tests: dict[Node, tuple[str, Node, Node]] = {}
        """Each `==` and `in` of a game that has copies of cards, with its two sides."""
        self.together = False
        self.stages: set[str] = set()
        """Those that the `flow` itself calls."""
        self.routines: dict[object, Routine] = {}
        self.unchecked: list[Callable[[], None]] = []
        """Each checks the body of a routine that has been called."""
        self.rules: dict[str, int] = {}
        """The number of each rule in force."""
        self.secret: dict[Variable, str] = {}
        """The variables that have a `seen_by`, each with how that is written."""
        self.code: dict[tuple[t.Domain, str], Any] = {}
        """The columns that hold steps or formulas, by their kind of row and their name."""
        self.triggers: Any = None
        self.mentions: dict[Span, dict[Symbol, Mention]] = {}
        self.folder = Folder(Turn(count))
        self.level = 0
        """How deep the checker now is in formulas, steps and the definitions that they use."""
        self._used: set[tuple[str, str]] = set()
        self._text_numbers = {"": 0}
        self._nodes = self._state_bytes = 0
        self._nodes_at, self._bytes_of = Counter[tuple[str, int]](), Counter[str]()

    # Declaring

    @contextmanager
    def declaring(self, name: Text) -> Iterator[None]:
        """Records a fault in a declaration, and keeps later uses of its name quiet."""
        self.broken.add(name.value)
        with self.report.attempt():
            yield
            self.broken.discard(name.value)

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

    def add_domain(self, name: str, words: Iterable[Text | str], **more: Any) -> t.Domain:
        words, columns = list(words), dict[str, t.Column]()
        places = {word.value: word.span for word in reversed(words) if isinstance(word, Text)}
        names = tuple(word if isinstance(word, str) else word.value for word in words)
        domain = t.Domain(name, names, MappingProxyType(columns), MappingProxyType(places), **more)
        self._columns[domain] = columns
        self.domains.append(domain)
        return domain

    def add_column(self, domain: t.Domain, name: str, column: t.Column) -> None:
        self._columns[domain][name] = column

    def add_variable(
        self,
        name: str,
        span: Span,
        kind: t.Type,
        keys: tuple[t.Key, ...] = (),
        capacity: int = 0,
        lasts: str = "game",
        role: Role = "state",
        initial: int | None = None,
    ) -> Variable:
        low, high, blank = LOWEST, HIGHEST, t.blank(kind)
        if isinstance(kind, t.Int):
            low, high, blank = kind.low, kind.high, min(max(0, kind.low), kind.high)
        elif isinstance(kind, t.One | t.Truth):
            low, high = (-1, kind.domain.size - 1) if isinstance(kind, t.One) else (0, 1)
        count, room = prod(key.size for key in keys), capacity or 1
        var = Var(
            name, t.width_of(kind), count * room, low, high, blank if initial is None else initial
        )
        length = Var(f"length of {name}", size=count, low=0, high=capacity) if capacity else None
        variable = Variable(name, kind, keys, var, span, length, room, lasts, role)
        self.reserve(span, *variable.vars)
        self.variables.append(variable)
        return variable

    def text(self, words: str) -> int:
        if words not in self._text_numbers:
            self._text_numbers[words] = len(self.texts)
            self.texts.append(words)
        return self._text_numbers[words]

    # Looking up

    def domain(self, name: str) -> t.Domain | None:
        return next((each for each in self.domains if name in (each.name, *each.also)), None)

    def domain_in_any_case(self, name: str) -> t.Domain | None:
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

    def need_cards(self, span: Span) -> t.Domain:
        if self.cards is None:
            message = "This needs a `cards` section, and the game has none."
            raise error(span, "missing-section", message)
        return self.cards

    def need_phases(self, span: Span) -> tuple[Place, t.Domain]:
        if not (self.phase and (domain := t.domain_of(self.phase.type))):
            message = "This needs a list of `phases`, and the game has none."
            raise error(span, "missing-section", message)
        return Place(span, self.phase), domain

    @property
    def piles(self) -> dict[str, Variable]:
        return {each.name: each for each in self.variables if each.role == "pile"}

    @property
    def card_words(self) -> dict[str, str]:
        """The plain names of cards that are rows of a table, as against ranks and suits."""
        return self.cards.plain_names if self.cards and self.cards.places else {}

    def region_type(self, span: Span) -> t.Many:
        return t.Many(self.need_board(span).cells)

    def is_cells(self, domain: t.Domain) -> bool:
        return self.board is not None and domain is self.board.cells

    def is_tabled(self, domain: t.Domain) -> bool:
        """Whether release 1.0 may have had this kind too, though with no `aliases`."""
        return domain is not self.cards and not self.is_cells(domain)

    # The index

    def named(self, name: str) -> Symbol:
        return Symbol(name, "declared", self.places.get(name))

    def mention(
        self, span: Span, symbol: Symbol, value: Value | None = None, uses: bool = False
    ) -> None:
        """With `uses`, a rule rests on it, so that it is not reported as unused."""
        kind = value.type if isinstance(value, Scalar) else None
        self.mentions.setdefault(span, {}).setdefault(symbol, Mention(span, symbol, kind))
        if uses and (symbol.sort == "built-in" or not span.file.startswith(LIBRARY)):
            self._used.add((symbol.name, symbol.sort))

    @contextmanager
    def unwritten(self, span: Span) -> Iterator[None]:
        """Keeps out of the index the names that the checker makes up, and lays at this place."""
        written = dict(self.mentions.get(span, {}))
        yield
        self.mentions[span] = written

    def mention_member(self, word: Text, domain: t.Domain, name: str | None = None) -> None:
        self.mention(word.span, member_symbol(domain, name or word.value))

    def mention_rule(self, word: Text) -> None:
        for rule in (rule for rule in self.document.rules if rule.name.value == word.value):
            self.mention(word.span, Symbol(word.value, "rule", rule.name.span))

    def used(self, built_in: bool = False) -> set[str]:
        return {name for name, sort in self._used if (sort == "built-in") == built_in}

    # Limits and second tries

    def reserve(self, span: Span, *added: Var) -> None:
        for var in added:
            self._state_bytes += var.size * var.slot_bytes
            self._bytes_of[f"`{var.name}`"] += var.size * var.slot_bytes
        if self._state_bytes > limits.STATE_BYTES:
            why = limits.largest(self._bytes_of, "bytes")
            why += " A number takes fewer if its `type` is a small range, such as `0..9`."
            raise limits.exceeded(span, "state", "bytes of state", limits.STATE_BYTES, why)

    def spend(self, span: Span, nodes: int = 1) -> None:
        self._nodes += nodes
        self._nodes_at[span.file, span.line] += nodes
        if self._nodes > limits.CORE_NODES:
            lines = Counter[str]()
            for (file, line), count in self._nodes_at.items():
                where = "" if file == span.file else f" of {PurePath(file).name}"
                lines["the library" if file.startswith(LIBRARY) else f"line {line}{where}"] += count
            why = " A definition is compiled anew for each different constant that it is given."
            raise limits.too_large(span, limits.largest(lines, "nodes") + why)

    @contextmanager
    def apart(self) -> Iterator[Reporter]:
        """Keeps the faults of a block out of the report."""
        outer, self.report = self.report, Reporter()
        try:
            with self.report.attempt():
                yield self.report
        finally:
            self.report = outer

    @contextmanager
    def tentatively(self) -> Iterator[Reporter]:
        """As `apart`, and forgets the faults too, so that the block can be checked another way."""
        known = len(self.instances)
        try:
            with self.apart() as faults:
                yield faults
        finally:
            for key in list(islice(self.instances, known, None)):
                if self.instances[key] is FAULTY:
                    del self.instances[key]


def member_symbol(domain: t.Domain, name: str) -> Symbol:
    return Symbol(name, domain.name, domain.places.get(name))
