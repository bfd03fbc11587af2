"""Dice and spinners."""

import math

from rulewright.scene.colour import DARK, LIGHT, MUTED, ink
from rulewright.scene.model import Dice, Spinner
from rulewright.scene.svg.markup import (
    Box,
    Drawing,
    circle,
    fitted,
    number,
    path,
    plain,
    polygon,
    rect,
    shifted,
    tag,
    text,
)

_DIE = Box(0, 0, 46, 46)
WHEEL = Box(-104, -112, 208, 224)
_PIPS = {"1": "4", "2": "26", "3": "246", "4": "0268", "5": "02468", "6": "023568"}  # of 3 by 3
_SECTORS = ("#f5cf2e", "#ef8a24", "#d93a32", "#8a4fc7", "#2f6fd6", "#1f9e9a", "#8bc34a")


def _die(face: str, colour: str) -> str:
    ground = colour or ("#34508f" if face == "?" else "#fffefb")
    body = rect(Box(0, 3, _DIE.width, _DIE.height), 10, fill="#000", opacity=0.25)
    body += rect(_DIE, 10, fill=ground, stroke="#b5b2aa", class_="area")
    if face in _PIPS:
        places = (divmod(int(place), 3) for place in _PIPS[face])
        pips = (circle(12 + x * 11, 12 + y * 11, 4.2, fill=ink(ground)) for y, x in places)
        return body + "".join(pips)
    return body + text(face, 23, 23, fitted(face, 36, 25), fill=ink(ground), font_weight=700)


def dice(dice: Dice) -> Drawing:
    parts, boxes, below = [], [_DIE], 18 * bool(dice.labels)
    for index, (label, colour, face) in enumerate(dice.labelled()):
        x, y = index % 8 * 54, index // 8 * (54 + below)
        if not face:
            die = rect(_DIE, 10, fill="none", stroke=MUTED, stroke_dasharray="4 4")
        else:
            title = tag("title", plain(f"{label} {face}".strip()))
            seen = None if face == "?" else face
            die = tag("g", title, _die(face, colour), class_="die", data_die=seen)
        if label:
            die += text(label, 23, 58, fitted(label, 50, 12), fill=MUTED, class_="caption")
        parts.append(tag("g", die, transform=shifted(x, y)))
        boxes.append(Box(x, y, _DIE.width, _DIE.height + below))
    return Drawing("".join(parts), Box.around(boxes).grown(4))


def wheel(spinner: Spinner) -> str:
    """Centred on the origin, and turned so that the sector that it gave is under the pointer."""
    count = max(len(spinner.sectors), 1)
    step, half = 360 / count, math.pi / count
    x, y = 94 * math.sin(half), -94 * math.cos(half)
    parts = [circle(0, 0, 94, fill=_SECTORS[0])]
    for at, words in enumerate(spinner.sectors):
        alike = at == count - 1 and at % len(_SECTORS) == 0  # it would touch one of its colour
        colour = _SECTORS[(at + 2 * alike) % len(_SECTORS)]
        sector = path("M 0 0 L", -x, y, "A 94 94 0 0 1", x, y, "z", fill=colour, stroke=LIGHT)
        if len(words) <= 2:
            size = fitted(words, min(110 * half, 40), 24)
            label = text(words, 0, -68, size, fill=ink(colour), font_weight=700)
        else:
            size = fitted(words, 54, min(90 * half, 15))
            label = text(
                words, 60, 0, size, fill=ink(colour), font_weight=700, transform="rotate(-90)"
            )
        parts.append(tag("g", sector, label, transform=f"rotate({number(at * step)})"))
    rest = -step * (-0.5 if spinner.at is None else spinner.at)
    said = "" if spinner.at is None else spinner.sectors[spinner.at]
    return tag(
        "g",
        tag("title", plain(f"{spinner.name} {said}".strip())),
        circle(0, 4, 101, fill="#000", opacity=0.25),
        circle(0, 0, 101, fill=LIGHT),
        tag("g", tag("g", *parts, transform=f"rotate({number(rest)})"), class_="wheel"),
        circle(0, 0, 29, fill=LIGHT),
        text(said, 0, 0, fitted(said, 48, 30), fill=DARK, font_weight=800, class_="result"),
        polygon([(-11, -110), (11, -110), (0, -84)], fill=DARK, stroke=LIGHT, stroke_width=2),
        class_="spinner",
    )
