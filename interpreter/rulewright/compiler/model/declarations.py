"""All that a ruleset says without a formula, or that is settled once its options are."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from rulewright.compiler.model.components import Board, History, Placed, Units, Variable
from rulewright.compiler.model.shapes import Shapes
from rulewright.compiler.model.tiles import Growth, Tiling
from rulewright.compiler.model.types import Domain, Type
from rulewright.compiler.source.tree import TRUTHS, number_in
from rulewright.core.nodes import Var
from rulewright.diagnostics.errors import Diagnostic, Span
from rulewright.scene.model import Card, Part, Piece, Place

OptionValue: TypeAlias = bool | int | str
PICTURE_COLUMNS = ("picture", "image", "art")
SIDES = ("bottom", "right", "top", "left")
"""Each comes to the bottom if the board is turned clockwise by so many quarters."""


@dataclass(frozen=True)
class Option:
    """A setting that a ruleset offers."""

    name: str
    text: str
    choices: Sequence[OptionValue]
    default: OptionValue


def choice_of(choices: Sequence[OptionValue], value: object) -> OptionValue | None:
    """The choice that a Python value or typed text stands for."""
    word = str(value).strip()
    if isinstance(choices[0], bool):
        return {"1": True, "0": False, **TRUTHS}.get(word.lower())
    if isinstance(choices[0], int):
        found = number_in(word)
        return found if found is not None and found in choices else None
    return next((each for each in choices if str(each).casefold() == word.casefold()), None)


@dataclass(frozen=True)
class Rule:
    """A rule in force. One that is not `enforced` is a sentence alone, left to honour."""

    name: str
    group: str
    text: str
    enforced: bool


@dataclass(frozen=True)
class WrittenRule:
    """Where a rule and its clauses stand, whether or not it is in force."""

    span: Span
    keys: Mapping[str, Span]
    values: Mapping[str, Span]
    """Of its `with` and its `notation`."""
    options: frozenset[str]
    """The options, and `players`, that its `with` may rest on."""
    numbers: tuple[int, ...]
    """Those that its `with` mentions."""


@dataclass(frozen=True)
class Clock:
    rule: str
    seconds: float
    late: str


@dataclass(frozen=True)
class Conduct:
    no_undo: str | None = None
    """The rule that forbids taking a move back."""
    clock: Clock | None = None


@dataclass(frozen=True)
class Message:
    """A line of narration: words, and the type of each value to go between them."""

    parts: tuple[str | Type, ...]
    aside: bool = field(default=False, compare=False)
    """A built-in says it, so it does not take the place of the rule's own line."""

    @property
    def kinds(self) -> list[Type]:
        return [part for part in self.parts if not isinstance(part, str)]


@dataclass(frozen=True, eq=False)
class Look:
    """How a heap or token is drawn: a piece for each owner, with the one for nobody last."""

    variable: Variable
    pieces: tuple[Piece, ...]
    owner: int
    colours: tuple[str, ...]
    """For a token's entries in turn, if they are not their owners'."""


@dataclass(frozen=True, eq=False)
class Looks:
    style: str
    colour: str
    """Of the board. Either is empty unless the ruleset chooses it."""
    colours: tuple[str, ...]
    """For each player."""
    pieces: tuple[Piece, ...]
    """For each member of `Placed.pieces`."""
    loose: tuple[Look, ...]
    cards: tuple[Card, ...]
    dice: tuple[Variable, ...]
    click: str = ""
    block: str = "block"
    """What a block of cells is called."""
    image: str = ""
    images: Mapping[str, str] = field(default_factory=dict)
    """Every picture, by its name as written."""
    sides: Mapping[str, int] = field(default_factory=dict)
    """By player, one of `SIDES`."""
    places: Mapping[str, Place] = field(default_factory=dict)
    backs: Mapping[str, str] = field(default_factory=dict)
    """By pile; under no name, for them all."""
    face: tuple[Part, ...] = ()
    """With columns in braces."""
    arrows: tuple[tuple[str, str | None], ...] = ()
    """The colour of each route that has been given one, or None if it is not to be drawn."""


class PieceEntry(NamedTuple):
    """A sort of piece, as a list of components has it."""

    name: str
    text: str
    owned: bool
    heap: bool


class PrintedTable(NamedTuple):
    name: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    domain: Domain


class Tabled(NamedTuple):
    """A variable that is shown as a sheet."""

    name: str
    variable: Variable
    facts: tuple[str, ...]
    """The headings of those that say the same."""


class Word(NamedTuple):
    value: str
    span: Span


@dataclass(frozen=True)
class Script:
    """An example's setting and its moves, which are only text until they are played."""

    options: Mapping[str, str]
    players: int | None
    play: tuple[Word, ...]
    legal: tuple[Word, ...]
    legal_at: Span | None
    """None if it does not say which moves are legal."""
    allow: tuple[Word, ...]
    refuse: tuple[tuple[Word, Word], ...]
    endings: tuple[Word, ...]
    winners: tuple[Word, ...]
    odds: tuple[tuple[Word, Word], ...]
    payoffs: tuple[tuple[Word, int], ...]
    shown: tuple[tuple[Word, tuple[Word, ...]], ...]


@dataclass(frozen=True, eq=False)
class Declarations:
    file: str
    sources: Mapping[str, str]
    sections: Mapping[str, Span]
    title: str
    about: str
    warnings: tuple[Diagnostic, ...]
    corrections: tuple[Diagnostic, ...]
    """See `Notes`."""
    unused: tuple[Diagnostic, ...]
    """A warning for each name that nothing uses under these options."""

    players: Domain
    player_counts: range
    default_count: int
    settings: tuple[Option, ...]
    options: Mapping[str, OptionValue]

    domains: tuple[Domain, ...]
    board: Board | None
    placed: Placed | None
    units: Units | None
    cards: Domain | None
    tiling: Tiling | None
    shapes: Shapes | None
    growth: Growth | None
    variables: tuple[Variable, ...]
    turn_order: Mapping[str, Variable]
    """Those of the built-in variables for the order of turns that the ruleset names."""
    histories: tuple[History, ...]
    forgetful: frozenset[History]
    """The histories that some rule forgets."""
    counters: tuple[Var, ...]
    """What `times` reads, in the order of the moves."""
    looks: Looks
    piece_entries: tuple[PieceEntry, ...]
    tables: tuple[PrintedTable, ...]
    texts: tuple[str, ...]
    messages: tuple[Message, ...]

    written: Mapping[str, WrittenRule]
    rules: tuple[Rule, ...]
    """Those in force. Everything else names a rule by its place here."""
    conditional: frozenset[int]
    """The rules that act only `when` something holds, so that their firing is news."""
    open_rules: frozenset[int]
    """Those of which every player knows when they act, even in a game with secrets."""
    conduct: Conduct
    payoff_range: tuple[int, int]
    payoff_sum: int | None
    ply_limit: int
    scripts: Mapping[str, Script]
    """Of every example, whatever its setting."""

    def span_of(self, rule: int) -> Span:
        return self.written[self.rules[rule].name].span

    def is_cells(self, domain: Domain) -> bool:
        return self.board is not None and domain is self.board.cells
