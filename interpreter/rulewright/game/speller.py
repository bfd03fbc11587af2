"""The spellings of moves in one position. They rest only on what every player sees there."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from rulewright.compiler.model.rules import Part, Spelling
from rulewright.compiler.model.spellings import Omissible
from rulewright.core.nodes import Func
from rulewright.core.program import Failure, Mode
from rulewright.diagnostics.report import folded
from rulewright.game import internal
from rulewright.game.internal import compiled, move_rule
from rulewright.game.moves import Move
from rulewright.runtime.reference.machine import Machine
from rulewright.views.sight import Unseen

if TYPE_CHECKING:
    from rulewright.game.state import State

_SIGNS = str.maketrans("‐‑‒–—−×’", "------x'")
_MOST_ILLEGAL = 5000  # moves that are asked whether a spelling is theirs


class Reading(NamedTuple):
    """A move that a text may mean."""

    move: Move
    spelling: Spelling | None
    """None for its notation."""
    cased: bool
    """Capitals stand in the text just as in the spelling."""
    true: bool
    """Every mark in the text is true of the move."""


class _Variant(NamedTuple):
    """A spelling with some of its omissible words."""

    move: Move
    spelling: Spelling | None
    text: str
    tests: tuple[Func | None, ...]


def plain(text: str) -> str:
    """With the signs that a keyboard has, in place of a typesetter's."""
    return unicodedata.normalize("NFKC", text).translate(_SIGNS)


def squeezed(text: str) -> str:
    return "".join((text if text.isascii() else plain(text)).split())


class Speller:
    def __init__(self, state: State, actor: str) -> None:
        self.state, self.actor = state, actor
        self.snag: Unseen | Failure | None = None
        """The last secret or fault that was met, for `validate` to tell of."""
        self._lens = lens = compiled(state.game).lens
        position = internal.position(state)
        self._slots = lens.sight.known(position, internal.viewer(state, None))
        self._slots[lens.engine.program.offsets[lens.model.turn.mover]] = internal.seat(
            state, actor
        )
        self._histories = ((),) * len(position.histories) if lens.secrets else position.histories
        self._words: dict[tuple[int, ...], str | None] = {}
        self._truths: dict[tuple[Func, int], bool] = {}

    # Working the formulas out. A spelling that meets a secret or a fault does not apply.

    def _machine(self) -> Machine:
        return Machine(self._slots.copy(), self._histories)

    def _value(self, part: Part, values: Sequence[int]) -> str | None:
        key = (id(part[0]), *[values[index] for index in part[1]])
        if key not in self._words:
            try:
                self._words[key] = self._lens.wording.text(part[0], self._machine(), values, True)
            except (Unseen, Failure) as snag:
                self._words[key], self.snag = None, snag
        return self._words[key]

    def _holds(self, test: Func | None, move: Move) -> bool:
        if test is None:
            return True
        if (key := (test, move.id)) not in self._truths:
            try:
                held = self._lens.engine.run(test, self._machine(), internal.values(move))
            except (Unseen, Failure) as snag:
                held, self.snag = False, snag
            self._truths[key] = bool(held)
        return self._truths[key]

    def _written(self, move: Move, spelling: Spelling) -> list[str | Omissible[Func]] | None:
        values, found = internal.values(move), list[str | Omissible[Func]]()
        for part in spelling.parts:
            if (words := self._value(part, values) if isinstance(part, tuple) else part) is None:
                return None
            found.append(words)
        return found

    def ends(self, move: Move, joint: str) -> tuple[str, str] | None:
        """Where a move starts and ends, if it may be part of a run with that joint."""
        for spelling in move_rule(move).spellings:
            applies = spelling.joint == joint and self._holds(spelling.when, move)
            if applies and (parts := self._written(move, spelling)):
                return folded(str(parts[0])), folded(str(parts[-1]))
        return None

    # Reading

    def _index(self, moves: Iterable[Move]) -> dict[str, list[_Variant]]:
        index: dict[str, list[_Variant]] = {}
        for move in moves:
            for variant in self._variants(move):
                index.setdefault(variant.text.casefold(), []).append(variant)
        return index

    def _variants(self, move: Move) -> Iterator[_Variant]:
        yield _Variant(move, None, squeezed(str(move)), ())
        for spelling in move_rule(move).spellings:
            parts = None if spelling.mark else self._written(move, spelling)
            if parts and self._holds(spelling.when, move):
                choices = [
                    [(p, None)] if isinstance(p, str) else [("", None), (p.words, p.test)]
                    for p in parts
                ]
                for chosen in product(*choices):
                    words, tests = zip(*chosen, strict=True)
                    yield _Variant(move, spelling, squeezed("".join(words)), tests)

    @cached_property
    def _legal(self) -> dict[str, list[_Variant]]:
        return self._index(self.state.moves(self.actor))

    @cached_property
    def _marks(self) -> list[str]:
        marks = {squeezed(s.mark) for m in self._lens.model.moves for s in m.spellings if s.mark}
        return sorted((mark.casefold() for mark in marks), key=lambda mark: (-len(mark), mark))

    def unmarked(self, text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """The text, and then what is left as each mark is taken off its end, with those marks."""
        text, marks = squeezed(text), tuple[str, ...]()
        yield text, marks
        while mark := next((m for m in self._marks if text.casefold().endswith(m)), None):
            text, marks = text[: -len(mark)], (mark, *marks)
            yield text, marks

    def bears(self, move: Move, marks: Iterable[str]) -> bool:
        own = [(squeezed(s.mark).casefold(), s.when) for s in move_rule(move).spellings if s.mark]
        return all(any(m == mark and self._holds(when, move) for m, when in own) for mark in marks)

    def readings(self, text: str, legal: bool = True) -> list[Reading]:
        """Among the legal moves, or else among all."""
        found = list[Reading]()
        for core, marks in self.unmarked(text):
            index = self._legal if legal else self._index(self._fitting(core))
            for move, spelling, written, tests in index.get(core.casefold(), ()):
                true = all(self._holds(test, move) for test in tests) and self.bears(move, marks)
                found.append(Reading(move, spelling, written == core, true))
        return found

    def _fitting(self, text: str) -> list[Move]:
        notation, moves = internal.notation(self.state.game), self._lens.model.moves
        found = notation.matching(text)
        for source, each in ((m, s) for m in moves for s in m.spellings if not s.mark):
            fits = notation.fitting(text, [(source, each.parts)], self._value, _MOST_ILLEGAL)
            found += (move for move in fits[:_MOST_ILLEGAL] if self._holds(each.when, move))
        return list(dict.fromkeys(found))

    # Writing

    def shown(self, move: Move) -> str:
        """The first shown spelling that means no other move, or else its notation; and a mark."""
        # Which moves are legal may be a secret, and then the spelling must not tell.
        legal = not self._lens.secrets and internal.mode(self.state) != Mode.TOGETHER
        for spelling in move_rule(move).spellings:
            texts = self.texts(move, spelling) if spelling.shown and not spelling.mark else ()
            if texts and not any(self.rivals(move, text, legal) for text in texts):
                return texts[0] + self.mark(move)
        return str(move) + self.mark(move)

    def mark(self, move: Move) -> str:
        marks = (s for s in move_rule(move).spellings if s.shown and s.mark)
        return next((each.mark for each in marks if self._holds(each.when, move)), "")

    def texts(self, move: Move, spelling: Spelling) -> tuple[str, ...]:
        """How a spelling writes a move: in full, and with all left out that may be."""
        parts = self._holds(spelling.when, move) and self._written(move, spelling)
        full = (
            p if isinstance(p, str) else p.words * self._holds(p.test, move) for p in parts or ()
        )
        bare = (part for part in parts or () if isinstance(part, str))
        texts = (" ".join("".join(words).split()) for words in (full, bare))
        return tuple(dict.fromkeys(filter(None, texts)))

    def rivals(self, move: Move, text: str, legal: bool) -> list[Reading]:
        """The other moves that are spelled just so, or have it as their notation in any case."""
        others = (r for r in self.readings(text, legal) if r.true and r.move != move)
        return [r for r in others if r.cased or r.spelling is None]
