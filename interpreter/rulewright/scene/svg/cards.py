"""Cards in fans and stacks, and dice."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.scene.colour import DARK, LIGHT, MUTED, brightness, darker
from rulewright.scene.model import Card, Dice, Piece, Pile
from rulewright.scene.svg.handles import described
from rulewright.scene.svg.markup import (
    SYMBOLS,
    Box,
    Drawing,
    breadth,
    circle,
    fitted,
    paragraph,
    plain,
    rect,
    shifted,
    tag,
    text,
)
from rulewright.scene.svg.pieces import badge, figure
from rulewright.scene.svg.tiles import Face, polyomino

_CARD = Box(0, 0, 66, 94)
_DIE = Box(0, 0, 46, 46)
_BACK = "#34508f"
_TRAY = "#d8c7a4"
_IN_A_ROW = 13
_MOST_BACKS = 13
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in a 3 by 3 grid


def _blank(fill: str) -> str:
    shadow = rect(Box(-1, 1, _CARD.width + 1, _CARD.height + 1), 7, fill="#000", opacity=0.2)
    return shadow + rect(_CARD, 7, fill=fill, stroke="#b5b2aa", class_="area")


def _is_short(card: Card) -> bool:
    """Whether the face can be read from a corner, so that such cards may overlap."""
    return len(card.face) <= 3 and not (card.note or card.numbers or card.tile or card.cells)


def _face(card: Card, copies: int = 1) -> str:
    colour = darker(card.colour, 0.45) if brightness(card.colour) > 0.7 else card.colour
    face = card.face
    if card.tile or card.cells:
        words = text(face, _CARD.cx, 80, fitted(face, 52, 13), fill=DARK, font_weight=700)
        if card.tile:
            drawn = Face(card.tile, 58 if card.tile.sides == 4 else 54).markup()
            words += tag("g", drawn, transform=shifted(_CARD.cx, 36))
        else:
            words += polyomino(card.cells, Box(5, 7, 56, 60), card.colour)
    elif not _is_short(card):
        numbers = [f"{heading}\xa0{value}" for heading, value in card.numbers if value]
        box, size = (
            Box(5, 5, 56, 24) if numbers else Box(5, 12, 56, 40),
            22 if len(face) <= 3 else 14,
        )
        words = paragraph(face, box, size, font_weight=700)
        for row, line in enumerate(numbers):
            words += text(line, _CARD.cx, 33 + row * 10, fitted(line, 58, 10), font_weight=700)
        top = 31 + len(numbers) * 10 if numbers else 54
        words += paragraph(card.note, Box(5, top, 56, 90 - top), 10, fill=DARK)
    elif len(face) > 1 and not face[-1].isalnum():
        rank, suit = face[:-1], face[-1] + "\ufe0e"
        words = text(rank, 14, 15, 19 if len(rank) == 1 else 17, font_weight=700)
        words += text(suit, 14, 33, 17, font_family=SYMBOLS) + text(
            suit, 43, 66, 42, font_family=SYMBOLS
        )
    else:
        words = text(face, 14, 15, fitted(face, 22, 17), font_weight=700)
        words += text(face, 39, 60, fitted(face, 40, 38), font_weight=700)
    return tag(
        "g",
        tag("title", plain(card.name)),
        _blank("#fffefb"),
        words,
        badge(f"×{copies}", 14 if _is_short(card) else _CARD.right - 12, _CARD.bottom - 2, 14)
        * (copies > 1),
        fill=colour,
        class_="card",
        data_card=card.name,
        data_state=card.state or None,
    )


def _back() -> str:
    inner = _CARD.grown(-9)
    pattern = rect(inner, 2, fill="none", stroke=LIGHT, opacity=0.45) + "".join(
        circle(inner.cx, inner.cy, radius, fill="none", stroke=LIGHT, opacity=0.45)
        for radius in (5, 11, 17)
    )
    return _blank(LIGHT) + rect(_CARD.grown(-4), 4, fill=_BACK) + pattern


def _beside(count: int) -> int:
    """How many go in a row, of things that lie beside a board."""
    return max(3, math.isqrt(count))


def _laid(pile: Pile) -> Iterator[tuple[str, float, float]]:
    """Each card to draw and its place, the lowest first."""
    hidden = 1 if pile.hidden is None else pile.hidden
    if pile.stacked:
        cards = [_back()] * min(hidden, 3) + [_face(card) for card in pile.cards[-3:]]
        for depth, card in enumerate(cards[-3:]):
            yield card, depth * 3, 0
        return
    backs = min(hidden, _MOST_BACKS)
    gap = 20 if backs <= 3 or pile.ordered else 7
    for index in range(backs):
        yield tag("g", _back(), class_="back", data_place=index + 1), index * gap, 0
    start = backs * gap + _CARD.width if backs else 0
    counted = pile.counted()
    overlap = len(counted) > 4 and all(map(_is_short, pile.cards))
    step, in_a_row = (30, _IN_A_ROW) if overlap else (_CARD.width + 6, 9 if counted[14:] else 7)
    if any(card.tile or card.cells for card in pile.cards):
        in_a_row = _beside(len(counted))
    for index, (shown, copies) in enumerate(counted):
        row, column = divmod(index, in_a_row)
        yield (
            _face(shown, copies),
            start + column * step,
            row * (48 if overlap else _CARD.height + 6),
        )


def pile(pile: Pile) -> Drawing:
    laid = list(_laid(pile))
    parts = [tag("g", card, transform=shifted(x, y)) for card, x, y in laid]
    box = Box.around([_CARD, *(Box(x, y, _CARD.width, _CARD.height) for _, x, y in laid)])
    total = (pile.hidden or 0) + len(pile.cards)
    if pile.hidden is None or (total > 1 and (pile.hidden or pile.stacked)):
        count = "?" if pile.hidden is None else str(total)
        parts.append(badge(count, box.right - 12, box.bottom - 11, 17))
    return _captioned(parts, box, pile.name, pile.owner)


def _die(face: int | None) -> str:
    body = rect(Box(0, 3, _DIE.width, _DIE.height), 10, fill="#000", opacity=0.25)
    body += rect(
        _DIE, 10, fill=_BACK if face is None else "#fffefb", stroke="#b5b2aa", class_="area"
    )
    if face in _PIPS:
        places = (divmod(int(place), 3) for place in _PIPS[face])
        return body + "".join(circle(12 + x * 11, 12 + y * 11, 4.2, fill=DARK) for y, x in places)
    words, colour = ("?", LIGHT) if face is None else (str(face), DARK)
    return body + text(words, 23, 23, fitted(words, 36, 25), fill=colour, font_weight=700)


def dice(dice: Dice) -> Drawing:
    parts, boxes = [], [_DIE]
    for index, face in enumerate(dice.faces):
        x, y = index % 8 * 54, index // 8 * 54
        die = tag("g", tag("title", str(face or "?")), _die(face), class_="die", data_die=face)
        parts.append(tag("g", die, transform=shifted(x, y)))
        boxes.append(Box(x, y, _DIE.width, _DIE.height))
    return _captioned(parts, Box.around(boxes), dice.name, dice.owner)


def reserve(pieces: Sequence[Piece], owner: str | None) -> Drawing:
    parts, boxes = [], [_DIE]
    for index, piece in enumerate(pieces):
        row, column = divmod(index, _beside(len(pieces)))
        box = Box(column * 54, row * 54, 50, 50)
        body = figure(replace(piece, count=None), 46, _TRAY)
        spare = tag(
            "g",
            tag("title", plain(described(piece))),
            rect(box, 8, fill=_TRAY, class_="area"),
            tag("g", body, transform=shifted(box.cx, box.cy)),
            badge(str(piece.count), box.right - 8, box.bottom - 6, 14) if piece.count else "",
            class_="spare",
            data_spare=f"{owner or ''}:{piece.key or piece.name}",
        )
        parts.append(spare)
        boxes.append(box)
    return _captioned(parts, Box.around(boxes), "reserve", owner)


def _captioned(parts: list[str], box: Box, name: str, owner: str | None) -> Drawing:
    words = (f"{owner}: {name}" if owner else name).replace("_", " ")
    caption = text(
        words, box.cx, box.bottom + 15, 13, fill=MUTED, font_weight=600, class_="caption"
    )
    width = breadth(words, 13)
    below = Box(box.cx - width / 2, box.bottom, width, 24)
    return Drawing("".join(parts) + caption, Box.around([box.grown(4), below]))
