"""A move that a person puts together in several lines: one input at a time, or as a selection."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from rulewright import Move
from rulewright.scene import Question
from rulewright.table import Table

DONE = "done"
LONGEST = 200  # characters of a line that may be part of a move
FEW = 12  # moves; more than this are offered by their first input

Spelt: TypeAlias = dict[Move, str]
"""Moves, each as it is shown."""


def folded(text: str) -> str:
    return "".join(text.replace("_", " ").split()).casefold() or text.strip()


def spelt(table: Table, player: str) -> Spelt:
    return {move: table.state.spell(move, player) for move in table.moves(player)}


def selection_of(table: Table, player: str) -> Question | None:
    asked = table.question(player)
    return asked if asked and asked.several and asked.player == player else None


def draft_for(table: Table, player: str) -> Draft:
    asked, moves = selection_of(table, player), spelt(table, player)
    return Gathering(moves, asked) if asked else Narrowing(moves)


class Draft(ABC):
    def __init__(self, moves: Spelt) -> None:
        self.moves = moves
        self.complete = False
        """The last line left nothing to confirm."""

    @property
    def left(self) -> list[Move]:
        """The legal moves that it may yet become."""
        return list(self.moves)

    @property
    @abstractmethod
    def given(self) -> list[str]:
        """What has been chosen so far."""

    @property
    @abstractmethod
    def options(self) -> list[str]:
        """What may be chosen next."""

    @property
    @abstractmethod
    def ready(self) -> str | None:
        """The move that Enter makes."""

    @abstractmethod
    def take(self, line: str) -> bool:
        """False if the line is something else: a whole move, a command or a mistake."""

    @abstractmethod
    def back(self) -> None:
        """Takes back the last line."""

    def whole(self, text: str) -> str:
        """The move that is meant by a line which was not taken."""
        return text


class Narrowing(Draft):
    """The kind of move is asked first, and then each of its inputs that has several values."""

    def __init__(self, moves: Spelt) -> None:
        super().__init__(moves)
        self._answers: list[tuple[str, list[Move]]] = []

    @property
    def given(self) -> list[str]:
        return [answer for answer, _ in self._answers]

    @property
    def left(self) -> list[Move]:
        return self._answers[-1][1] if self._answers else super().left

    @property
    def asked(self) -> str:
        """The name of the next input; empty for the kind of move."""
        return _next_input(self.left)

    @property
    def groups(self) -> dict[str, list[Move]]:
        """By each answer, the moves that it leaves."""
        groups = _by_input(self.left, self.asked) if self.asked else _by_kind(self.left)
        if self.asked and (any(self.given) or self.asked != _inputs(self.left)[-1]):
            return groups
        return {
            name if group[1:] else self.moves[group[0]]: group for name, group in groups.items()
        }

    @property
    def is_long(self) -> bool:
        """There are many moves, and asking for them by parts makes the list shorter."""
        return len(self.moves) > FEW and len(self.groups) < len(self.moves)

    def begin(self) -> None:
        """Puts the first question, with no answer given."""
        self._answers.append(("", self.left))

    @property
    def options(self) -> list[str]:
        return list(self.groups)

    @property
    def ready(self) -> str | None:
        return None if self.left[1:] else str(self.left[0])

    def take(self, line: str) -> bool:
        written = {folded(text) for pair in self.moves.items() for text in map(str, pair)}
        if not 0 < len(line.strip()) <= LONGEST or (
            not any(self.given) and folded(line) in written
        ):
            return False
        words, answers, last = line.split(), list[tuple[str, list[Move]]](), False
        while words:
            if not (found := _answer(words, answers[-1][1] if answers else self.left)):
                return False
            used, answer, left, last = found
            if last and not (answers or any(self.given)):
                return False  # it was meant as a whole move, and there is a reason why it is none
            times = [*self.given, *(each for each, _ in answers)].count(answer)
            if times and times >= [*map(str, left[0].arguments.values())].count(answer):
                return False  # an earlier input is not given twice, so this is a wrong later one
            answers.append((answer, left))
            del words[:used]
        self._answers += answers
        # A spelling may count the sites otherwise, and then the move is shown before it is made.
        shown = folded(self.given[-1]) in folded(self.moves[self.left[0]])
        self.complete = last and shown and not self.left[1:]
        return True

    def back(self) -> None:
        self._answers.pop()


def _by_kind(moves: Sequence[Move]) -> dict[str, list[Move]]:
    groups: dict[str, list[Move]] = {}
    for move in moves:
        groups.setdefault(move.name.replace("_", " "), []).append(move)
    return groups


def _by_input(moves: Sequence[Move], name: str) -> dict[str, list[Move]]:
    groups: dict[str, list[Move]] = {}
    for move in moves:
        value = move.arguments.get(name, "none")
        word = ("no", "yes")[value] if isinstance(value, bool) else str(value)
        groups.setdefault(word, []).append(move)
    return groups


def _inputs(moves: Sequence[Move]) -> list[str]:
    return list(dict.fromkeys(name for move in moves for name in move.arguments))


def _next_input(moves: Sequence[Move]) -> str:
    names = _inputs(moves) if len(_by_kind(moves)) == 1 else []
    return next((name for name in names if len(_by_input(moves, name)) > 1), "")


def _answer(words: list[str], moves: list[Move]) -> tuple[int, str, list[Move], bool] | None:
    """How many of the words make an answer, that answer, the moves that it leaves, and whether it
    was for their last input. The kind may go unsaid, and so may an input that has one value."""
    kinds = _by_kind(moves)
    known = {folded(name): (name, group, False) for name, group in kinds.items()}
    for group in kinds.values():
        names, asked = _inputs(group), _next_input(group)
        found: dict[str, tuple[str, list[Move], bool]] = {}
        for name in names[: names.index(asked) + 1] if asked else names[:1]:
            values = _by_input(group, name).items()
            found |= {folded(v): (v, left, name == names[-1] == asked) for v, left in values}
        for key, (value, left, last) in found.items():
            _, others, ending = known.get(key, ("", [], True))
            known[key] = value, others + left, last and ending
    for used in range(len(words), 0, -1):
        if entry := known.get(folded("".join(words[:used]))):
            return used, entry[0], list(dict.fromkeys(entry[1])), entry[2]
    return None


class Gathering(Draft):
    """The engine takes picks in one order only, so they wait here until they are confirmed."""

    def __init__(self, moves: Spelt, asked: Question) -> None:
        super().__init__(moves)
        self.asked = asked
        self._versions: list[list[str]] = [[]]

    @property
    def given(self) -> list[str]:
        return self._versions[-1]

    @property
    def options(self) -> list[str]:
        return list((Counter(self.asked.options) - Counter(self.given)).elements())

    @property
    def room(self) -> int:
        return self.asked.most - len(self.asked.picked) - len(self.given)

    @property
    def ready(self) -> str | None:
        if self.given:
            return DONE
        return None if len(self.moves) > 1 else str(next(iter(self.moves)))

    def take(self, line: str) -> bool:
        """A name adds one, `-name` puts one back, and `2 name` sets how many."""
        change = re.fullmatch(r"(-|[0-9]{1,3} )?\s*(.+)", line.strip())
        if not change:
            return False
        lead, name = ("", self._named(line)) if self._named(line) else (change[1], None)
        name = name or self._named(change[2])
        if not name or self.asked.most == 1 or (lead not in ("", "-") and self._numeric):
            return False
        held = self.given.count(name)
        wanted = held + 1 if not lead else max(0, held - 1) if lead == "-" else int(lead)
        if wanted > self.asked.options.count(name) or wanted - held > self.room:
            return False  # and the table says why not
        names = self.given + [name] * (wanted - held)
        for _ in range(held - wanted):
            del names[len(names) - 1 - names[::-1].index(name)]
        self._versions.append(names)
        return True

    def back(self) -> None:
        self._versions.pop()

    def whole(self, text: str) -> str:
        if folded(text) == "all" and not self._named(text):
            return " + ".join([*self.given, *self.options, DONE])
        return " + ".join([*self.given, text, DONE])

    @property
    def _numeric(self) -> bool:
        return any(name.isdigit() for name in self.asked.options)

    def _named(self, text: str) -> str | None:
        """The one thing that the text names. `1 2` is two things, even if there is a `12`."""
        alike = (name for name in self.asked.options if folded(name) == folded(text))
        return next((name for name in alike if len(name.split()) >= len(text.split())), None)
