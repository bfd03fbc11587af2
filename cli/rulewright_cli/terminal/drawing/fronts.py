"""The fronts of cards: whole, with all that is printed on them, or as a few words."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rulewright_cli.terminal.drawing.canvas import (
    BOLD,
    DIM,
    PLAIN,
    Canvas,
    Ink,
    Run,
    clip,
    flow,
    shelves,
    span_of,
    stack,
    width_of,
    wrapped,
)
from rulewright_cli.terminal.drawing.colours import on_paper

if TYPE_CHECKING:
    from rulewright.scene import Card

PAPER = "#f6f3ea"
UNPLAYABLE = "#b4b2ac"
PRINT = "#22252a"
BACK = Ink("#7f9bd8", "#27408b")
LONGEST_FACE = 14
TALLEST = 6  # lines of text, unless the widest card needs more
WIDEST = 40


class Shown(NamedTuple):
    """Cards that are alike, as one."""

    card: Card
    copies: int = 1
    mark: str = ""
    """That it may be played, or has been picked."""
    idle: bool = False
    """Others in its pile may be played, and it may not."""
    owned: bool = False
    """It lies in a player's area, where what it cost no longer matters."""

    @property
    def ink(self) -> Ink:
        ground = UNPLAYABLE if self.idle else PAPER
        return Ink(on_paper(self.card.colour, ground), ground, bold=not self.idle)

    @property
    def name(self) -> str:
        """A face with no suit's sign on it is only part of the name."""
        card = self.card
        return (card.name if card.face in card.name else card.face).replace("_", " ")

    @property
    def numbers(self) -> str:
        values = [value + "*" * (name in self.card.changed) for name, value in self.card.numbers]
        name = self.name.removesuffix(f" {self.card.copy}") if self.card.copy else self.name
        if not any(values) or values == re.findall(r"(?:(?<!\w)-)?[0-9]+$", name):
            return ""
        written = "/".join(value or "-" for value in values)
        return f"[{written.removesuffix('/-').removesuffix('/-')}]"

    @property
    def times(self) -> str:
        return f" ×{self.copies}" * (self.copies != 1)

    @property
    def price(self) -> str:
        """A cost that is not among its numbers or its state."""
        cost = self.card.cost
        return "" if not cost or cost.isdigit() or cost in self.card.state else f"costs {cost}"

    @property
    def state(self) -> str:
        words = "; ".join(filter(None, ("" if self.owned else self.price, self.card.state)))
        return f" ({words})" if self.card.state else f" {words}".rstrip()

    @property
    def runs(self) -> list[Run]:
        """As words in a list, less its count."""
        return [(self.name + self.numbers, self.ink), (self.state, PLAIN)]


_Row: TypeAlias = list[tuple[Shown, int]]
"""Cards, each with its width."""


def has_print(card: Card) -> bool:
    return bool(card.text or card.cost or card.details or width_of(card.state) > LONGEST_FACE)


@lru_cache(maxsize=32)  # a layout asks for the same ones many times
def whole(cards: tuple[Shown, ...], width: int) -> Canvas:
    """In the shape that takes the fewest lines. No word is left out."""
    shapes = (_in_rows(cards, width, lines) for lines in range(1, TALLEST + 1))
    rows = min(shapes, key=lambda rows: sum(2 + lines for lines, _ in rows))
    return stack(
        shelves((_front(each, size, lines) for each, size in row), width, gap=0)
        for lines, row in rows
    )


def _in_rows(cards: Sequence[Shown], width: int, lines: int) -> list[tuple[int, _Row]]:
    """Each card as narrow as that many lines of text allow; each row with the lines it needs."""
    rows: list[_Row] = [[]]
    for each in cards:
        size = _narrowest(each, lines, min(width, WIDEST))
        if rows[-1] and sum(taken for _, taken in rows[-1]) + size > width:
            rows.append([])
        rows[-1].append((each, size))
    return [(max(1, *(len(_body(each, size - 2)) for each, size in row)), row) for row in rows]


def _words(shown: Shown) -> list[str]:
    card = shown.card
    details = "; ".join(f"{name} {value}".strip() for name, value in card.details)
    return list(filter(None, (card.state, shown.price, card.text, details)))


def _body(shown: Shown, width: int) -> list[str]:
    return [line for words in _words(shown) for line in wrapped(words, width)]


def _narrowest(shown: Shown, lines: int, widest: int) -> int:
    foot = width_of(f"{shown.mark or ' '}{shown.card.type}{shown.times}")
    longest = max((width_of(word) for text in _words(shown) for word in text.split()), default=0)
    least = max(width_of(shown.name + shown.numbers) + 1, min(foot, widest // 2), longest)
    rooms = range(least, widest - 2)
    fitting = bisect_left(rooms, True, key=lambda room: len(_body(shown, room)) <= lines)
    return min(least + fitting + 2, widest)


def _front(shown: Shown, width: int, lines: int) -> Canvas:
    canvas, room, ink = Canvas(), width - 2, shown.ink
    canvas.frame(0, 0, width, lines + 2, PLAIN)
    canvas.paint(1, 1, room, lines, ink.ground)
    for y, words in enumerate(_body(shown, room), 1):
        canvas.write(1, y, words, Ink(PRINT))
    canvas.write(1, 0, clip(shown.name, room - len(shown.numbers)), ink)
    canvas.write(1 + room - len(shown.numbers), 0, shown.numbers, BOLD)
    x = canvas.write(1, lines + 1, shown.mark, BOLD)
    count = shown.times.strip()
    canvas.write(x, lines + 1, clip(shown.card.type, room + 1 - x - len(shown.times)), DIM)
    canvas.write(1 + room - len(count), lines + 1, count, BOLD)
    return canvas


def fan(cards: Sequence[Shown], width: int, back: bool) -> Canvas:
    """Small cards, each lying over the edge of the one before. With `back`, one is face down."""
    faces = [("▒▒▒", BACK, "")] * back + [
        (clip(c.name + c.numbers + c.state + c.times, width - 2), c.ink, c.mark) for c in cards
    ]
    canvas, x, y = Canvas(), 0, 0
    for face, ink, mark in faces:
        size = max(3, width_of(face)) + 2
        if x and x + size > width:
            x, y = 0, y + 3
        canvas.paint(x + 1, y + 1, size - 2, 1, ink.ground)
        canvas.frame(x, y, size, 3, PLAIN)
        canvas.centre(x + (size - 1) // 2, y + 1, [(face, ink)])
        canvas.centre(x + (size - 1) // 2, y + 2, [(mark, BOLD)])
        x += size - 1
    return canvas


def columns(cards: Sequence[Shown], width: int) -> Canvas:
    """A price list, read downwards, in as many columns as fit."""
    entries: list[list[Run]] = [[(each.mark or " ", BOLD), *each.runs] for each in cards]
    for rows in range(1, len(cards) + 1):
        canvas, x = Canvas(), 0
        for start in range(0, len(cards), rows):
            names = max(map(span_of, entries[start : start + rows]))
            for y, at in enumerate(range(start, min(start + rows, len(cards)))):
                canvas.write_runs(x, y, entries[at])
                canvas.write(x + names, y, cards[at].times, PLAIN if cards[at].copies else DIM)
            x = canvas.width + 1
        if canvas.width <= width:
            return canvas
    return stack(
        flow([[*entry, (each.times, PLAIN)]], width, indent=3)
        for entry, each in zip(entries, cards, strict=True)
    )


def line(lead: Sequence[list[Run]], cards: Sequence[Shown], width: int) -> Canvas:
    """One after another, as words."""
    comma = "," * any(" " in each.name + each.state + each.times for each in cards)
    chunks = [*lead] + [
        [(each.mark, BOLD), *each.runs, (each.times + comma * (at < len(cards)), PLAIN)]
        for at, each in enumerate(cards, 1)
    ]
    return flow(chunks, width, indent=2)
