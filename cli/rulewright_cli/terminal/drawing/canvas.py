"""A sheet of character cells, on which wide characters line up and no text is ever a command."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len

from rulewright_cli.common import safe


class Palette(NamedTuple):
    """What the screen can show."""

    colour: bool
    ascii: bool
    recolours: bool = False
    """It changes an ink that is close to its ground, so white on wood may come out black."""


class Ink(NamedTuple):
    colour: str | None = None
    ground: str | None = None
    """None keeps whatever is painted underneath."""
    bold: bool = False
    dim: bool = False


Run: TypeAlias = tuple[str, Ink]

PLAIN = Ink()
BOLD = Ink(bold=True)
DIM = Ink(dim=True)
ROUND = "╭╮╰╯─│"
HEAVY = "┏┓┗┛━┃"
DOUBLE = "╔╗╚╝═║"

# Terminals disagree on the width of what these join or restyle.
_UNSTEADY = dict.fromkeys(map(ord, "\u200d\ufe0e\ufe0f"))
_BLANK = (" ", PLAIN)


def _clean(text: str) -> str:
    return safe(text) if text.isascii() else safe(text).translate(_UNSTEADY)


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(cell_len, _clean(text)))


def span_of(runs: Iterable[Run]) -> int:
    return sum(width_of(text) for text, _ in runs)


def clip(text: str, room: int, ending: str = "…") -> str:
    if width_of(text) <= room:
        return text
    kept = text[: max(0, room)]
    while kept and width_of(kept + ending) > room:
        kept = kept[:-1]
    return kept + ending if room > 0 else ""


class Canvas:
    """Grows in any direction as it is written on."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], Run] = {}  # the right half of a wide one holds ""
        self._measured = 0, (0, 0, 0, 0)
        self.hollow = (0, 0, 0, 0)
        """A box in the middle of a board that may be written over: left, top, width and height."""
        self.places: dict[str, tuple[int, int]] = {}
        """Where the sites are, on a board that may be seen through a window."""
        self.remarks: list[list[Run]] = []
        """What a board had no room for, and its key, to be written beside it."""

    def write(self, x: int, y: int, text: str, ink: Ink = PLAIN) -> int:
        """Returns the column after the text."""
        start = x
        for character in _clean(text):
            width = 1 if character.isascii() else cell_len(character)
            if width == 0 and x > start:
                at = (x - 1 if self._cells[x - 1, y][0] else x - 2, y)
                self._cells[at] = (self._cells[at][0] + character, self._cells[at][1])
            for half in range(width):
                self._set(x + half, y, "" if half else character, ink)
            x += width
        return x

    def write_runs(self, x: int, y: int, runs: Iterable[Run]) -> int:
        for text, ink in runs:
            x = self.write(x, y, text, ink)
        return x

    def tag(self, x: int, y: int, character: str, ink: Ink) -> None:
        """Writes one character, unless a bold one is there."""
        if not self._cells.get((x, y), _BLANK)[1].bold:
            self.write(x, y, character, ink)

    def is_blank(self, x: int, y: int, width: int) -> bool:
        return all((column, y) not in self._cells for column in range(x, x + width))

    def centre(self, x: int, y: int, runs: Sequence[Run]) -> None:
        self.write_runs(x - (span_of(runs) - 1) // 2, y, runs)

    def paint(self, x: int, y: int, width: int, height: int, ground: str | None) -> None:
        for row in range(y, y + height):
            for column in range(x, x + width):
                self._cells[column, row] = (" ", Ink(ground=ground))

    def paint_half(self, x: int, y: int, width: int, ground: str | None, upper: bool) -> None:
        """Paints half of a row, so that a square of even height can have a middle."""
        for column in range(x, x + width):
            character, ink = self._cells.get((column, y), _BLANK)
            top = ink.colour if character == "▀" else ink.ground
            halves = Ink(ground, ink.ground) if upper else Ink(top, ground)
            self._cells[column, y] = ("▀", halves)

    def underlay(self, ground: str | None, margin: int = 1) -> None:
        """Paints all that is unpainted, and a margin at each side."""
        left, top, width, height = self.box
        for y in range(top, top + height):
            for x in range(left - margin, left + width + margin):
                character, ink = self._cells.get((x, y), _BLANK)
                if character == "▀" and ink.colour is None:
                    ink = ink._replace(colour=ground)
                self._cells[x, y] = (character, ink._replace(ground=ink.ground or ground))

    def frame(self, x: int, y: int, width: int, height: int, ink: Ink, kind: str = ROUND) -> None:
        across = kind[4] * (width - 2)
        self.write(x, y, kind[0] + across + kind[1], ink)
        self.write(x, y + height - 1, kind[2] + across + kind[3], ink)
        for row in range(y + 1, y + height - 1):
            self.write(x, row, kind[5], ink)
            self.write(x + width - 1, row, kind[5], ink)

    def paste(self, other: Canvas, x: int, y: int) -> None:
        """Puts the other's top left corner at this place."""
        left, top, _, _ = other.box
        for (column, row), cell in other._cells.items():
            self._cells[column - left + x, row - top + y] = cell

    def last_rows(self, count: int) -> Canvas:
        _, top, _, height = self.box
        cut = Canvas()
        cut._cells = {at: c for at, c in self._cells.items() if at[1] >= top + height - count}
        return cut

    def part(self, x: int, y: int, width: int, height: int) -> Canvas:
        """A number that would be cut in two is left out, since half of it would be another."""
        cut = Canvas()
        for row in range(y, y + height):
            for column in range(x, x + width):
                character, ink = self._cells.get((column, row), _BLANK)
                halved = (column == x and not character) or column + width_of(character) > x + width
                cut._cells[column, row] = (" " if halved else character, ink)
            for column, step in (x, 1), (x + width - 1, -1):
                split = self._cells.get((column - step, row), _BLANK)[0].isdigit()
                while split and cut._cells.get((column, row), _BLANK)[0].isalnum():
                    cut._cells[column, row] = (" ", cut._cells[column, row][1])
                    column += step
        return cut

    def strips(self, width: int) -> Canvas:
        """Cut into strips no wider than `width`, one below another."""
        left, top, _, height = self.box
        cut = Canvas()
        for (x, y), cell in self._cells.items():
            strip, column = divmod(x - left, width)
            cut._cells[column, y - top + strip * (height + 1)] = cell
        return cut

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, width and height."""
        if not self._cells:
            return 0, 0, 0, 0
        if self._measured[0] != len(self._cells):  # no cell is ever taken away
            xs, ys = zip(*self._cells, strict=True)
            box = min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
            self._measured = len(self._cells), box
        return self._measured[1]

    @property
    def width(self) -> int:
        return self.box[2]

    @property
    def height(self) -> int:
        return self.box[3]

    def rows(self) -> Iterator[list[Run]]:
        left, top, _, height = self.box
        ends = dict.fromkeys(range(top, top + height), left)
        for x, y in self._cells:
            ends[y] = max(ends[y], x + 1)
        for y, end in ends.items():
            cells = (self._cells.get((x, y), _BLANK) for x in range(left, end))
            runs = groupby(cells, key=lambda cell: cell[1])
            yield [("".join(text for text, _ in run), ink) for ink, run in runs]

    def _set(self, x: int, y: int, character: str, ink: Ink) -> None:
        old, under = self._cells.get((x, y), _BLANK)
        if character and not old:
            self._cells[x - 1, y] = (" ", self._cells[x - 1, y][1])
        if self._cells.get((x + 1, y), _BLANK)[0] == "":
            self._cells[x + 1, y] = (" ", self._cells[x + 1, y][1])
        if under.ground and not ink.ground:
            ink = ink._replace(ground=under.ground)
        self._cells[x, y] = character, ink


def flow(chunks: Iterable[Sequence[Run]], width: int, gap: int = 1, indent: int = 0) -> Canvas:
    """Sets chunks side by side, starting an indented line where the next would not fit. Nothing
    is cut off."""
    canvas, x, y = Canvas(), 0, 0
    for chunk in chunks:
        if x > indent and x + span_of(chunk) > width:
            x, y = indent, y + 1
        for text, ink in chunk:
            if x + width_of(text) <= width:
                x = canvas.write(x, y, text, ink)
                continue
            for at, part in enumerate(_parts(text, width - indent)):  # it is wider than a line
                x += bool(at) or text[0] == " "
                if x > indent and x + width_of(part) > width:
                    x, y = indent, y + 1
                x = canvas.write(x, y, part, ink)
        x += gap
    return canvas


def paragraph(runs: Iterable[Run], width: int, indent: int = 0) -> Canvas:
    """Wraps at spaces, and within a word only if it is longer than a line."""
    words = ([(part, ink)] for text, ink in runs for part in _parts(text, width - indent))
    return flow(words, width, indent=indent)


def wrapped(text: str, width: int) -> list[str]:
    """The lines that `paragraph` would make."""
    lines: list[str] = []
    for word in _parts(text, width):
        if lines and width_of(lines[-1]) + 1 + width_of(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _parts(text: str, width: int) -> Iterator[str]:
    for word in text.split():
        while word:
            yield (part := clip(word, width, "") or word[0])
            word = word[len(part) :]


def stack(parts: Iterable[Canvas], gap: int = 0) -> Canvas:
    canvas, y = Canvas(), 0
    for part in parts:
        if height := part.height:
            canvas.paste(part, 0, y)
            y += height + gap
    return canvas


def shelves(parts: Iterable[Canvas], width: int, gap: int = 3) -> Canvas:
    """Side by side, as many to a row as fit."""
    rows: list[Canvas] = []
    for part in (part for part in parts if part.height):
        if rows and rows[-1].width + gap + part.width <= width:
            rows[-1].paste(part, rows[-1].width + gap, 0)
        else:
            rows.append(stack([part]))
    return stack(rows)
