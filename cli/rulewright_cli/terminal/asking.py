"""What a player is being asked, and the selection that they gather before making it whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from rulewright.scene import Question
from rulewright.table import Table
from rulewright_cli.terminal.drawing.canvas import BOLD, DIM, PLAIN, Run

DONE = "done"


def folded(text: str) -> str:
    return "".join(text.split()).casefold()


def selection_of(table: Table, player: str) -> Question | None:
    asked = table.question(player)
    return asked if asked and asked.several and asked.player == player else None


def counted(names: Iterable[str]) -> str:
    """`copper ×2, estate`. Numbers are written out, since `4 ×2` would read as a sum."""
    return ", ".join(
        ", ".join([name] * n) if n == 1 or name[-1].isdigit() else f"{name} ×{n}"
        for name, n in Counter(names).items()
    )


class Gathering:
    """The engine takes picks in one order only, so they wait here until they are all known."""

    def __init__(self, asked: Question) -> None:
        self.asked = asked
        self.names: list[str] = []

    @property
    def left(self) -> list[str]:
        return list((Counter(self.asked.options) - Counter(self.names)).elements())

    def named(self, text: str) -> str | None:
        """The one thing left that the text names. `1 2` is two things, even if there is a `12`."""
        alike = (name for name in self.left if folded(name) == folded(text))
        spaced = len(text.split())
        return next((name for name in alike if len(name.split()) >= spaced), None)

    def has_room_after_one(self) -> bool:
        size = len(self.asked.picked) + len(self.names) + 1
        return size < self.asked.most and len(self.left) > 1

    def whole(self, text: str) -> str:
        """All that is gathered and `text`, written as a finished selection."""
        if folded(text) == "all" and not self.named(text):
            return " + ".join([*self.names, *self.left, DONE])
        return " + ".join([*self.names, text, DONE])


def lines(table: Table, player: str, gathering: Gathering | None) -> list[list[Run]]:
    """The question and its rule; none for an ordinary move."""
    asked = table.question(player)
    if not asked or asked.player != player:
        return []
    words = asked.prompt + "." * asked.prompt[-1:].isalnum()
    sentence = table.game.rule(asked.rule).text
    found: list[list[Run]] = [[(words, BOLD), (f" [{asked.rule}] {sentence}".rstrip(), DIM)]]
    if asked.several:
        more = gathering.names if gathering else []
        chosen, left = [*asked.picked, *more], gathering.left if gathering else asked.options
        size = asked.most if asked.least == asked.most else f"{asked.least} to {asked.most}"
        written = ", ".join(chosen) if asked.ordered else counted(chosen)
        so_far: list[Run] = [(" Chosen: ", DIM), (f"{written}.", BOLD)] if chosen else []
        wanted = f"Choose {size}{', in order' * (asked.ordered and asked.most > 1)}"
        found.append([(f"{wanted}: ", DIM), (f"{counted(left) or 'nothing'}.", PLAIN), *so_far])
    return found
