"""Tiles that cover several cells: the ways in which each can lie, and where they are stored."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from rulewright.compiler.model.components import Variable

Form: TypeAlias = tuple[tuple[int, int], ...]
"""Steps across and down the lattice from a shape's first cell, in reading order, to each cell."""


@dataclass(frozen=True, eq=False)
class Shapes:
    turns: int
    """How many there are: a notch for each side of a cell, and as many again flipped."""
    forms: tuple[tuple[Form, ...], ...]
    """For each card, its form at each turn; none for a card that is no tile."""
    tiled: Variable
    laid: Variable
    """The set of cards that are on the board."""
    card: Variable
    origin: Variable
    """For each cell, the first cell of its tile, which tells two copies apart when they touch."""

    @property
    def tiles(self) -> int:
        return sum(1 << card for card, forms in enumerate(self.forms) if forms)


def notched(x: int, y: int, sides: int) -> tuple[int, int]:
    """A step on the lattice, turned one side clockwise."""
    return (-y, x) if sides == 4 else ((x - 3 * y) // 2, (x + y) // 2)


def forms_of(points: Iterable[tuple[int, int]], sides: int) -> tuple[Form, ...]:
    """Each turn clockwise; and then the same for its mirror image, left for right."""
    found, points = [], list(points)
    for flip in (1, -1):
        turned = [(x * flip, y) for x, y in points]
        for _ in range(sides):
            (left, top), *_ = turned = sorted(turned, key=lambda point: point[::-1])
            found.append(tuple((x - left, y - top) for x, y in turned))
            turned = [notched(x, y, sides) for x, y in turned]
    return tuple(found)
