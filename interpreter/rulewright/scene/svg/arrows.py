"""The steps of a route."""

import math

from rulewright.scene.colour import LIGHT, darker
from rulewright.scene.svg.markup import Box, circle, number, path, polygon, tag


def arrow(start: Box, end: Box, colour: str) -> str:
    return (_step if _touching(start, end) else _jump)(start, end, colour)


def _step(start: Box, end: Box, colour: str) -> str:
    """A small arrowhead on the border between two squares."""
    x = (max(start.x, end.x) + min(start.right, end.right)) / 2
    y = (max(start.y, end.y) + min(start.bottom, end.bottom)) / 2
    angle = math.degrees(math.atan2(end.cy - start.cy, end.cx - start.cx))
    place = f"translate({number(x)} {number(y)}) rotate({number(angle)})"
    return polygon([(-4, -6), (5, 0), (-4, 6)], fill=LIGHT, stroke=colour, transform=place)


def _jump(start: Box, end: Box, colour: str) -> str:
    """A bowed arrow between squares that do not touch."""
    dx, dy = end.cx - start.cx, end.cy - start.cy
    length = math.hypot(dx, dy) or 1
    bow, tip = min(length * 0.16, 36), length - 4
    angle = math.degrees(math.atan2(dy, dx))
    curve = ("M 0 0 Q", length / 2, -bow, tip - 14, -14 * bow / (length / 2))
    turn = math.degrees(math.atan2(bow, length / 2))
    head = f"translate({number(tip)} 0) rotate({number(turn)})"
    return tag(
        "g",
        path(*curve, fill="none", stroke=darker(colour, 0.35), stroke_width=9),
        circle(0, 0, 7.5, stroke=darker(colour, 0.35), stroke_width=1.5),
        polygon(
            [(2, 0), (-18, -10), (-18, 10)],
            transform=head,
            stroke=darker(colour, 0.35),
            stroke_width=1.5,
        ),
        path(*curve, fill="none", stroke=colour, stroke_width=6),
        transform=f"translate({number(start.cx)} {number(start.cy)}) rotate({number(angle)})",
        fill=colour,
        opacity=0.85,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _touching(one: Box, other: Box) -> bool:
    gap_x = max(one.x, other.x) - min(one.right, other.right)
    gap_y = max(one.y, other.y) - min(one.bottom, other.bottom)
    return max(gap_x, gap_y) < 1 and min(gap_x, gap_y) < -1
