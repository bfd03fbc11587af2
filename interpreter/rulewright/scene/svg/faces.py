"""The face and the back of one card, measured in millimetres."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from zlib import crc32

from rulewright.scene.colour import DARK, HOT, LIGHT, brightness, darker, ink, lighter
from rulewright.scene.model import Card, Part
from rulewright.scene.svg.markup import (
    LEADING,
    SYMBOLS,
    Box,
    Value,
    badge,
    breadth,
    circle,
    fitted,
    image,
    paragraph,
    plain,
    polygon,
    rect,
    shifted,
    tag,
    text,
    wrapped,
)
from rulewright.scene.svg.tiles import Face, polyomino

CARD = Box(0, 0, 63, 88)
TILE = Box(0, 0, 63, 63)
_PAPER, _BACK, _SLATE, _COIN = "#fffefb", "#34508f", "#4a5568", "#f3c53d"
_COSTS = ("cost", "costs", "price")
_ANCHORS = {"left": "start", "right": "end"}


def box_of(card: Card) -> Box:
    return TILE if card.tile or card.cells else CARD


def is_plain(card: Card) -> bool:
    """Whether it is like a playing card, and can be read from its corner."""
    more = card.type or card.cost or card.image or card.parts or card.tile or card.cells
    short = len(card.face) <= 3 and len(card.text or card.note.removeprefix(card.state)) <= 12
    word = len(card.face) > 1 and card.face.isalpha()
    printed = card.face.removesuffix(f" {card.copy}") if card.copy else card.face
    told = all(value in printed for _, value in card.numbers)
    return short and told and not (more or word)


def _blank(box: Box, fill: str = _PAPER) -> str:
    return rect(box, 4, fill=fill, stroke="#b5b2aa", stroke_width=0.6, class_="area")


def face(card: Card, copies: int = 1) -> str:
    """With no copies, it is only the place where a stack was."""
    box, count, headed = box_of(card), f"×{copies}" * (copies != 1), False
    if card.tile:
        size = 61 if card.tile.sides == 4 else 53
        parts = [tag("g", Face(card.tile, size).markup(), transform=shifted(box.cx, box.cy))]
    elif card.cells:
        name = text(
            card.face.replace("_", " "),
            4,
            8,
            fitted(card.face, 55, 9),
            fill=DARK,
            font_weight=700,
            text_anchor="start",
        )
        parts = [polyomino(card.cells, Box(6, 13, 51, 46), card.colour, 11.5), name]
    elif card.parts:
        parts = [_part(part, card.parts[:at]) for at, part in enumerate(card.parts)]
    elif is_plain(card):
        parts = list(_plain(card))
    else:
        parts, headed = list(_printed(card, count)), True
    if card.state and (card.parts or box is TILE):
        parts.append(_ribbon(card.state, box.cy))
    if count and not headed:
        parts.append(badge(count, 3.5 + breadth(count, 6.9) / 2, box.bottom - 6.5, 8))
    return tag(
        "g",
        tag("title", plain(card.name)),
        _blank(box),
        *parts,
        opacity=None if copies else 0.35,
        class_="card" if copies else "sold-out",
        data_card=card.name if copies else None,
        data_state=card.state or None,
    )


def _ribbon(words: str, y: float) -> str:
    box = Box(3, y - 5, 57, 10)
    written = paragraph(words, box.grown(-0.5), 5.5, middle=True, fill=LIGHT, font_weight=700)
    return rect(box, 2, fill=DARK, opacity=0.85) + written


def _plain(card: Card) -> Iterator[str]:
    colour = darker(card.colour, 0.4) if brightness(card.colour) > 0.62 else card.colour
    words, bold = card.face, dict[str, Value](fill=colour, font_weight=700)
    if len(words) > 1 and not words[-1].isalnum():
        rank, suit = words[:-1], words[-1] + "\ufe0e"
        yield text(rank, 13, 13, fitted(rank, 21, 18), **bold)
        yield text(suit, 13, 30, 16, fill=colour, font_family=SYMBOLS)
        yield text(suit, 44, 64, 36, fill=colour, font_family=SYMBOLS)
    else:
        yield rect(CARD.grown(-2), 2.5, fill=card.colour, opacity=0.16)
        yield text(words, 14, 13, fitted(words, 23, 16), **bold)
        yield text(words, 44, 56, fitted(words, 29, 36), **bold)
        under = card.text or card.note.removeprefix(card.state).lstrip("; ")
        yield text(under, 31.5, 77, fitted(under, 52, 9), fill=colour)
    if card.state:
        yield _ribbon(card.state, 80)


def _printed(card: Card, count: str) -> Iterator[str]:
    """From the top: title and cost, type, picture, text and numbers."""
    colour = _SLATE if brightness(card.colour) < 0.2 else card.colour
    signed = len(card.face) <= 3 and not card.face.isascii() and card.face != card.name
    title = (card.name if signed else card.face).replace("_", " ")
    spare = breadth(count, 6.4) + 3 if count else 0
    coin = card.cost.lstrip("-").replace(",", "").isdigit() and len(card.cost) <= 4
    yield rect(CARD.grown(-2), 2.5, fill=colour, opacity=0.12)
    yield rect(Box(2, 2, 59, 15), 2.5, fill=colour)
    room = Box(17, 2.5, 42.5, 14) if coin else Box(4, 2.5, 55, 14)
    yield paragraph(
        title[:1].upper() + title[1:], room, 8, middle=True, fill=ink(colour), font_weight=700
    )
    if coin:
        changed = any(heading.lower() in _COSTS for heading in card.changed)
        yield _disc(card.cost, Box(3.5, 3.5, 12, 12), HOT if changed else _COIN)
    top, bottom = 18.0, 85.0
    if count:
        bottom -= 7 * (not card.type)
        yield badge(count, 60 - spare / 2, 81.8, 7.4)
    if card.cost and not coin:
        yield rect(Box(3, top, 57, 10), 2, fill=lighter(_COIN, 0.45))
        yield paragraph(
            card.cost, Box(4, top, 55, 10), 5.2, middle=True, fill=DARK, font_weight=700
        )
        top += 11
    if card.type:
        kinds = " · ".join(kind.strip() for kind in card.type.upper().split(","))
        bottom -= 7
        yield text(
            kinds,
            31.5 - spare / 2,
            bottom + 4,
            fitted(kinds, 55 - spare, 4.2),
            fill=darker(colour, 0.45),
            font_weight=700,
        )
    if numbers := [(k, v) for k, v in card.numbers if v and k.lower() not in _COSTS]:
        bottom -= 13
        yield from _numbers(card, numbers, Box(3, bottom, 57, 13), colour)
    if card.state:
        bottom -= 11
        yield _ribbon(card.state, bottom + 5.5)
    yield from _body(card, Box(4, top, 55, bottom - top), colour, card.face * signed)


def _body(card: Card, box: Box, colour: str, sign: str) -> Iterator[str]:
    """The text has the room that it needs, and the picture or an emblem has the rest."""
    said = card.text or card.note.removeprefix(card.state).lstrip("; ")
    more = " · ".join("\xa0".join(filter(None, each)) for each in card.details).replace("_", " ")
    if more:
        lines, size = wrapped(more, replace(box, height=box.height / 3), 4.6, bold=True)
        high = len(lines) * size * LEADING + 1
        box = replace(box, height=box.height - high)
        yield paragraph(
            more, Box(box.x, box.bottom, box.width, high), size, fill=DARK, font_weight=700
        )
    most = box.height * (0.55 if card.image else 1) - 1
    lines, size = wrapped(said, replace(box, height=most), 4.8 if card.image else 5.6)
    art = Box(
        box.x - 1, box.y, box.width + 2, box.height - len(lines) * size * LEADING - 3 * bool(lines)
    )
    if card.image:
        yield image(card.image, art, crop=True)
    elif art.height < 13:
        art = replace(art, height=0)
    elif sign:
        yield text(
            sign, art.cx, art.cy, min(art.height * 0.8, 30), fill=colour, font_family=SYMBOLS
        )
    else:
        yield _emblem(card.name.rstrip("0123456789 "), art, colour)
    below = Box(box.x, art.bottom, box.width, box.bottom - art.bottom)
    yield paragraph(said, below, size, middle=True, fill=DARK)


def _emblem(name: str, box: Box, colour: str) -> str:
    """A seal with the card's initial. Its rim depends on the name, to help tell cards apart."""
    radius, seed = min(box.height * 0.44, 15), crc32(name.encode(errors="replace"))
    points, depth = (5, 6, 8, 10, 12, 16)[seed % 6], (0.72, 0.8, 0.88)[seed // 6 % 3]
    angles = (
        (at * math.pi / points, radius * (depth if at % 2 else 1)) for at in range(2 * points)
    )
    rim = [
        (box.cx + far * math.sin(angle), box.cy - far * math.cos(angle)) for angle, far in angles
    ]
    initial = name[:1].upper()
    return (
        polygon(rim, fill=colour)
        + circle(box.cx, box.cy, radius * 0.6, fill=lighter(colour, 0.8))
        + text(initial, box.cx, box.cy, radius * 0.78, fill=darker(colour, 0.45), font_weight=700)
    )


def _numbers(card: Card, numbers: list[tuple[str, str]], box: Box, colour: str) -> Iterator[str]:
    """Each has its heading beneath it, or beside it if it is alone."""
    width = box.width / len(numbers)
    for at, (heading, value) in enumerate(numbers):
        paint, x = (
            HOT if heading in card.changed else darker(colour, 0.25),
            box.x + (at + 0.5) * width,
        )
        wide = min(width - 2, max(9.5, breadth(value, 6.5) + 3))
        if len(numbers) == 1:
            size = fitted(heading, 52 - wide, 5.2)
            left = x - (wide + 2 + breadth(heading, size)) / 2
            yield _disc(value, Box(left, box.cy - 5, wide + 0.5, 10), paint)
            yield text(
                heading,
                left + wide + 2,
                box.cy,
                size,
                fill=DARK,
                font_weight=700,
                text_anchor="start",
            )
        else:
            yield _disc(value, Box(x - wide / 2, box.y, wide, 9.5), paint)
            yield text(heading, x, box.y + 11.4, fitted(heading, width, 3.8), fill=DARK)


def _disc(words: str, box: Box, colour: str, size: float = 0) -> str:
    size = fitted(words, box.width * 0.84, size or box.height * 0.72)
    disc = rect(box, box.side / 2, fill=colour, stroke=darker(colour, 0.4), stroke_width=0.5)
    return disc + text(words, box.cx, box.cy, size, fill=ink(colour), font_weight=700)


def _part(part: Part, beneath: Sequence[Part]) -> str:
    box = Box(*part.box)
    match part.kind:
        case "picture":
            return image(part.value, box, crop=True)
        case "box":
            return rect(box, 2, fill=part.colour)
        case "badge":
            return _disc(part.value, box, part.colour or _COIN, part.size)
    style: dict[str, Value] = {"font_weight": 700} if part.bold else {}
    grounds = [_PAPER, *(x.colour for x in beneath if x.kind == "box" and _holds(Box(*x.box), box))]
    style |= {"fill": part.colour or ink(grounds[-1]), "text_anchor": _ANCHORS.get(part.align)}
    return paragraph(part.value, box, part.size or 5, middle=True, **style)


def _holds(box: Box, other: Box) -> bool:
    return box.x <= other.cx <= box.right and box.y <= other.cy <= box.bottom


def back(look: str, box: Box = CARD) -> str:
    """`look` is a colour or an image."""
    if picture := image(look, box.grown(-2), crop=True):
        return _blank(box) + picture
    colour = look if look.startswith("#") else _BACK
    inner, radii = box.grown(-8), (5, 11, 17)
    pattern = rect(inner, 2) + "".join(circle(box.cx, box.cy, radius) for radius in radii)
    pattern = tag("g", pattern, fill="none", stroke=ink(colour), opacity=0.45)
    return _blank(box, LIGHT) + rect(box.grown(-3), 2.5, fill=colour) + pattern
