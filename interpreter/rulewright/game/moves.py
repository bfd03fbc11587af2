"""Moves: from ids to notation, and from typed text to ids."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from rulewright.compiler.model import types as t
from rulewright.compiler.model.rules import MoveRule, Parameter, Part, Shown
from rulewright.compiler.model.spellings import Omissible
from rulewright.core.program import Failure
from rulewright.diagnostics.report import folded
from rulewright.runtime.reference.machine import Machine
from rulewright.views.lens import Lens

if TYPE_CHECKING:
    from rulewright.game.game import Game

_KEPT = 1 << 16  # moves that a game keeps ready
_MOST_TRIED = 200_000  # spellings, to find what a refused text means

Template = Sequence[str | Part | Omissible[Any]]


class Move:
    """One move of a game, legal or not. `str(move)` is its notation."""

    __slots__ = ("_game", "_notation", "_source", "_values", "id")

    def __init__(self, game: Game, number: int, source: MoveRule, values: tuple[int, ...]) -> None:
        self.id = number
        self._game, self._source, self._values = game, source, values
        self._notation: str | None = None

    @property
    def name(self) -> str:
        return self._source.name

    @property
    def rule(self) -> str:
        """The rule that offers it."""
        return self._game.rules[self._source.rule].name

    @property
    def chance(self) -> bool:
        return self._source.kind == "chance"

    @property
    def arguments(self) -> dict[str, bool | int | str]:
        """Its choices by name: numbers and truths as such, anything else by its name."""
        texts, chosen = self._game._compiled.model.texts, self._chosen()
        return {p.name: texts[v] if p.type == t.WORDS else _plain(p, v) for p, v in chosen}

    @property
    def sites(self) -> tuple[str, ...]:
        """The places on the board that it names."""
        board = self._game._compiled.model.board
        return self._among(board.cells if board else None)

    @property
    def cards(self) -> tuple[str, ...]:
        return self._among(self._game._compiled.model.cards)

    def _chosen(self) -> Iterator[tuple[Parameter, int]]:
        return zip(self._source.parameters, self._values, strict=True)

    def _among(self, domain: t.Domain | None) -> tuple[str, ...]:
        return tuple(domain.labels[v] for p, v in self._chosen() if domain and p.domain is domain)

    def __str__(self) -> str:
        if self._notation is None:
            self._notation = self._game._notation.of(self._source, self._values)
        return self._notation

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self.id == other.id and self._game == other._game

    def __hash__(self) -> int:
        return self.id

    def __reduce__(self) -> tuple[Callable[..., Move], tuple[Any, ...]]:
        return self._game.move, (self.id,)


def _plain(parameter: Parameter, value: int) -> bool | int | str:
    if parameter.domain:
        return parameter.domain.labels[value]
    return bool(value) if parameter.type == t.TRUTH else value


def _choices(parameter: Parameter) -> Sequence[int]:
    if parameter.values:
        return parameter.values
    values, domain = range(parameter.low, parameter.low + parameter.size), parameter.domain
    if domain and domain.has_copies:
        return [v for v in values if domain.originals[v] == v]
    return values


class Notation:
    def __init__(self, game: Game, lens: Lens) -> None:
        self._game, self._lens, self._rules = game, lens, lens.model.moves
        self._bases = [source.base for source in self._rules]
        self._moves: dict[int, Move] = {}
        self._parts: dict[tuple[int, ...], str] = {}
        self._index: tuple[set[int], dict[str, int], set[str]] = set(), {}, set()
        """The ids written so far, the first with each notation, and the notations they share."""

    def move(self, number: int) -> Move:
        if found := self._moves.get(number):
            return found
        source = self._rules[bisect_right(self._bases, number) - 1]
        rest, values = number - source.base, list[int]()
        for parameter in reversed(source.parameters):
            rest, digit = divmod(rest, parameter.size)
            values.insert(0, parameter.values[digit] if parameter.values else digit + parameter.low)
        if len(self._moves) >= _KEPT:
            self._moves.clear()
        found = self._moves[number] = Move(self._game, number, source, tuple(values))
        return found

    def made_of(self, source: MoveRule, values: Sequence[int]) -> Move:
        number = 0
        for parameter, value in zip(source.parameters, values, strict=True):
            digit = parameter.values.index(value) if parameter.values else value - parameter.low
            number = number * parameter.size + digit
        return self.move(source.base + number)

    def of(self, source: MoveRule, values: Sequence[int]) -> str:
        try:
            parts = (p if isinstance(p, str) else self._part(*p, values) for p in source.notation)
            return " ".join("".join(parts).split())
        except Failure as failure:
            failure.rule = source.rule
            raise self._game._compiled.error(failure, None) from None

    def _part(self, shown: Shown, uses: tuple[int, ...], values: Sequence[int]) -> str:
        key = (id(shown), *(values[index] for index in uses))
        if (text := self._parts.get(key)) is None:
            if len(self._parts) >= _KEPT:
                self._parts.clear()
            text = self._parts[key] = self._lens.wording.text(
                shown, Machine([]), values, typed=True
            )
        return text

    def namesakes(self, move: Move, legal: Sequence[int]) -> list[Move]:
        """Those of the legal moves that are written as this one is. Each is written only once."""
        if len(self._index[0]) > _KEPT + 2 * len(legal):
            self._index = set(), {}, set()
        known, first, shared = self._index
        for number in () if known.issuperset(legal) else set(legal) - known:
            if first.setdefault(text := str(self.move(number)), number) != number:
                shared.add(text)
            known.add(number)  # last, since another thread may be asking too
        if str(move) not in shared:
            return [move]
        return [each for each in map(self.move, legal) if str(each) == str(move)]

    def matching(self, text: str, fold: Callable[[str], str] = folded) -> list[Move]:
        """Every move, legal or not, that is written like this."""

        def words(part: Part, values: Sequence[int]) -> str | None:
            try:
                return self._part(*part, values)
            except Failure:  # it has no notation, so nobody typed it
                return None

        return self.fitting(text, ((each, each.notation) for each in self._rules), words, 16, fold)

    def fitting(
        self,
        text: str,
        templates: Iterable[tuple[MoveRule, Template]],
        words: Callable[[Part, Sequence[int]], str | None],
        most: int,
        fold: Callable[[str], str] = folded,
    ) -> list[Move]:
        """The moves for which a template gives the text, by backtracking over their inputs. Of an
        input that it does not mention, only the first `most` choices are tried."""
        found, tries = list[Move](), iter(range(_MOST_TRIED))

        def match(source: MoveRule, parts: Template, rest: str, bound: dict[int, int]) -> None:
            parameters = source.parameters
            if not parts:
                free = (
                    _choices(p)[:most] if i not in bound else [bound[i]]
                    for i, p in enumerate(parameters)
                )
                if not rest:
                    found.extend(
                        self.made_of(source, v) for v, _ in zip(product(*free), tries, strict=False)
                    )
                return
            if isinstance(part := parts[0], Omissible):
                match(source, parts[1:], rest, bound)
                part = part.words
            open_ = [] if isinstance(part, str) else [i for i in part[1] if i not in bound]
            options = (_likely(parameters[i], rest) for i in open_)
            for values, _ in zip(product(*options), tries, strict=False):
                given = bound | dict(zip(open_, values, strict=True))
                every = [given.get(i, p.low) for i, p in enumerate(parameters)]
                said = part if isinstance(part, str) else words(part, every)
                if said is not None and rest.startswith(said := fold(said)):
                    match(source, parts[1:], rest[len(said) :], given)

        for source, parts in templates:
            match(source, parts, fold(text), {})
        return found

    def naming(self, names: Sequence[str]) -> list[Move]:
        """Moves whose first sites and cards are these, with any other choices."""
        model, found = self._lens.model, list[Move]()
        pointed = [domain for domain in (model.board and model.board.cells, model.cards) if domain]
        for source in self._rules:
            left, options = list(names), list[Sequence[int]]()
            for parameter in source.parameters:
                choices, domain = _choices(parameter), parameter.domain
                if left and domain and domain in pointed:
                    name = left.pop(0)
                    choices = [value for value in choices if domain.labels[value] == name]
                options.append(choices[:_KEPT])
            if not left and source.kind != "chance":
                each = zip(product(*options), range(64), strict=False)
                found += [self.made_of(source, values) for values, _ in each]
        return found


def _likely(parameter: Parameter, text: str) -> Sequence[int]:
    """In a wide range of numbers, only those that the text begins with are worth trying."""
    choices = _choices(parameter)
    if len(choices) <= 4096:
        return choices
    starts = (text[:length] for length in range(1, 21))
    return [int(s) for s in starts if s.removeprefix("-").isdecimal() and int(s) in choices]
