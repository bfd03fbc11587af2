"""Sets a scene's parts out in one picture."""

from collections.abc import Iterable, Iterator, Mapping

from rulewright.scene.colour import MUTED
from rulewright.scene.model import Scene, Seat
from rulewright.scene.svg import cards
from rulewright.scene.svg.markup import (
    FONT,
    Box,
    Drawing,
    breadth,
    circle,
    number,
    shifted,
    tag,
    text,
)
from rulewright.scene.svg.styles import PAINTERS

_GAP = 12
_NARROWEST_ROW = 560


def svg(scene: Scene, heat: Mapping[str, float] | None = None) -> str:
    """A scene as a self-contained SVG element: board, cards and dice, then scores and status.

    `heat` shades the named sites from pale (zero, or the least value if that is negative) to red
    (the greatest), and leaves out everything but the board.
    """
    rows = (
        [[PAINTERS[scene.board.style](scene.board).draw(scene.title, heat or {})]]
        if scene.board
        else []
    )
    if heat is None:
        width = max([_NARROWEST_ROW, *(row[0].box.width for row in rows)])
        piles = [cards.pile(pile) for pile in scene.piles if pile.cards or pile.hidden != 0]
        things = [*piles, *(cards.dice(d) for d in scene.dice if d.faces)]
        things += [cards.reserve(seat.reserve, seat.name) for seat in scene.seats if seat.reserve]
        things += [cards.reserve(scene.reserve, None)] if scene.reserve else []
        facts = [_words(f"{name}: {value}") for name, value in scene.facts]
        status = [_words(scene.status)] if scene.status else []
        # With no status, it is a part of a page that has a place of its own for the players.
        seats = [_seat(seat) for seat in scene.seats if scene.status or not seat.reserve]
        for group in (things, [*seats, *facts], status):
            rows += _wrapped(group, width)
    width = max(map(_width, rows), default=1)
    parts, y = [], 0.0
    for row in rows:
        x = (width - _width(row)) / 2
        for part in row:
            parts.append(tag("g", part.markup, transform=shifted(x - part.box.x, y - part.box.y)))
            x += part.box.width + _GAP
        y += max(part.box.height for part in row)
    return tag(
        "svg",
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(width)} {number(y or 1)}",
        width=width,
        height=y or 1,
        role="img",
        aria_label=scene.title,
        font_family=FONT,
        text_anchor="middle",
    )


def _width(row: list[Drawing]) -> float:
    return sum(part.box.width + _GAP for part in row) - _GAP


def _wrapped(parts: Iterable[Drawing], width: float) -> Iterator[list[Drawing]]:
    row: list[Drawing] = []
    for part in parts:
        if row and _width([*row, part]) > width:
            yield row
            row = []
        row.append(part)
    if row:
        yield row


def _words(words: str) -> Drawing:
    line = text(words, 0, 14, 15, fill=MUTED, text_anchor="start", font_weight=600)
    return Drawing(line, Box(0, 0, breadth(words, 15), 28))


def _seat(seat: Seat) -> Drawing:
    score = "" if seat.score is None else f" {seat.score:,}"
    facts = "".join(f" · {name} {value}" for name, value in seat.facts)
    words = _words(seat.name + score + facts)
    swatch = circle(-12, 14, 7, fill=seat.colour, stroke=MUTED)
    return Drawing(swatch + words.markup, Box(-21, 0, words.box.width + 21, 28))
