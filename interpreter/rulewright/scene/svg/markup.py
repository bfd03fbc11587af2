"""SVG elements as text. Everything that an author wrote is escaped here, and only here.

Pictures use no ids, scripts or style sheets, so any number can stand in one page, under the
strictest content policy.
"""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

FONT = "-apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', 'Liberation Sans', Arial, sans-serif"
SYMBOLS = "'DejaVu Sans', 'Segoe UI Symbol', 'Apple Symbols', 'Noto Sans Symbols 2', sans-serif"

# XML forbids most of these even when escaped; the rest would reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LETTER_WIDTH = 0.56  # of the font size, on average

Value = str | float | None


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @property
    def cx(self) -> float:
        return self.x + self.width / 2

    @property
    def cy(self) -> float:
        return self.y + self.height / 2

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def side(self) -> float:
        """The shorter side."""
        return min(self.width, self.height)

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    @staticmethod
    def around(boxes: Iterable["Box"]) -> "Box":
        every = list(boxes)
        x, y = min(box.x for box in every), min(box.y for box in every)
        right, bottom = max(box.right for box in every), max(box.bottom for box in every)
        return Box(x, y, right - x, bottom - y)


@dataclass(frozen=True)
class Drawing:
    """Markup, and the box that it fills."""

    markup: str
    box: Box


def plain(words: str) -> str:
    return escape(_UNPRINTABLE.sub(" ", words))


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def tag(name: str, *children: str, **attributes: Value) -> str:
    """An element. `children` are markup; `stroke_width` is written `stroke-width`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="'
        f'{plain(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(children)
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def rect(box: Box, corner: float = 0, **attributes: Value) -> str:
    width, height = max(box.width, 0), max(box.height, 0)
    return tag(
        "rect", x=box.x, y=box.y, width=width, height=height, rx=corner or None, **attributes
    )


def circle(x: float, y: float, radius: float, **attributes: Value) -> str:
    return tag("circle", cx=x, cy=y, r=radius, **attributes)


def path(*steps: str | float, **attributes: Value) -> str:
    data = " ".join(step if isinstance(step, str) else number(step) for step in steps)
    return tag("path", d=data, **attributes)


def polygon(corners: Iterable[tuple[float, float]], **attributes: Value) -> str:
    points = " ".join(f"{number(x)},{number(y)}" for x, y in corners)
    return tag("polygon", points=points, **attributes)


def shifted(x: float, y: float) -> str:
    return f"translate({number(x)} {number(y)})"


def text(words: str, x: float, y: float, size: float, **attributes: Value) -> str:
    """One line, centred on its place unless `text_anchor` says otherwise."""
    if not words:
        return ""
    return tag("text", plain(words), x=x, y=y + size * 0.35, font_size=size, **attributes)


def breadth(words: str, size: float) -> float:
    """About how wide a line will be: the reader's fonts are not known."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in words)
    return (len(words) + wide) * size * _LETTER_WIDTH


def fitted(words: str, room: float, size: float) -> float:
    """The largest font size, up to `size`, at which a line fits."""
    return min(size, room / max(breadth(words, 1), _LETTER_WIDTH))


def paragraph(words: str, box: Box, size: float, **attributes: Value) -> str:
    """Words wrapped and shrunk to fit a box, from its top."""
    while True:
        letters = max(1, int(box.width / (size * _LETTER_WIDTH)))
        lines = textwrap.wrap(words, letters, break_long_words=False)
        most = max(1, int(box.height / (size * 1.1)))
        if size <= 7 or (len(lines) <= most and all(len(line) <= letters for line in lines)):
            break
        size -= 0.5
    if len(lines) > most:
        lines = [*lines[: most - 1], lines[most - 1] + "…"]
    return "".join(
        text(
            line,
            box.cx,
            box.y + (row + 0.5) * size * 1.1,
            fitted(line, box.width, size),
            **attributes,
        )
        for row, line in enumerate(lines)
    )
