"""A board, worked out. A set of sites is an integer with one bit for each."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, TypeAlias

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span

Kind: TypeAlias = Literal["cell", "edge", "vertex", "block"]
Steps: TypeAlias = tuple[int, ...]
"""For each site, the site that one step leads to, or -1."""

# Clockwise. A hex board counts half cells across, so that its staggered rows have whole numbers.
SQUARE = {
    "up": (0, -1),
    "up_right": (1, -1),
    "right": (1, 0),
    "down_right": (1, 1),
    "down": (0, 1),
    "down_left": (-1, 1),
    "left": (-1, 0),
    "up_left": (-1, -1),
}
HEX = {
    "up_right": (1, -1),
    "right": (2, 0),
    "down_right": (1, 1),
    "down_left": (-1, 1),
    "left": (-2, 0),
    "up_left": (-1, -1),
}


@dataclass(frozen=True)
class Site:
    name: str
    column: int
    row: int
    x: float
    y: float
    width: float = 1
    height: float = 1
    kind: Kind = "cell"
    side: int = -1
    """On a board of which each player has a copy, whose copy this is."""

    @property
    def squares(self) -> list[tuple[float, float]]:
        """Where steps start from and land: for a large cell, every square that it covers."""
        if self.kind != "cell":
            return [] if self.kind == "edge" else [(self.x, self.y)]
        across, down = range(int(self.width)), range(int(self.height))
        return [(self.x + i, self.y + j) for j in down for i in across]

    @property
    def spot(self) -> str:
        """The name within one player's copy of the board."""
        return self.name.rpartition(":")[2] if self.side >= 0 else self.name


@dataclass
class Geometry:
    sites: list[Site] = field(default_factory=list)
    style: str = "squares"
    hexagonal: bool = False
    walls: list[tuple[int, int]] = field(default_factory=list)
    labels: list[tuple[str, float, float]] = field(default_factory=list)
    regions: dict[str, int] = field(default_factory=dict)
    routes: dict[str, dict[str | None, Steps]] = field(default_factory=dict)
    """A route is the same for all (key None), or has one course for each key."""
    paths: list[list[int]] = field(default_factory=list)
    """The drawn lines of a graph. Where there are any, they alone make sites adjacent."""

    @cached_property
    def index(self) -> dict[str, int]:
        return {site.name: number for number, site in enumerate(self.sites)}

    @cached_property
    def _at(self) -> dict[tuple[str, int, float, float], int]:
        return {
            (site.kind, site.side, *square): number
            for number, site in enumerate(self.sites)
            for square in site.squares
        }

    @property
    def compass(self) -> dict[str, tuple[int, int]]:
        return HEX if self.hexagonal else SQUARE

    def of_kind(self, kind: Kind) -> int:
        return sum(1 << number for number, site in enumerate(self.sites) if site.kind == kind)

    def reach(self, across: int, down: int) -> list[list[int]]:
        """For each site, those of its kind that lie so far away, as the board is drawn. Only a
        large cell has several, and the first is that of its top left square."""
        found = []
        for number, site in enumerate(self.sites):
            wide, high = (site.width, site.height) if site.kind == "block" else (1, 1)
            right, below = across * (0.5 if self.hexagonal else wide), down * high
            places = ((site.kind, site.side, x + right, y + below) for x, y in site.squares)
            each = dict.fromkeys(self._at[place] for place in places if place in self._at)
            found.append([other for other in each if other != number or not (across or down)])
        return found

    def offset(self, across: int, down: int) -> tuple[int, ...]:
        """The same, as sets."""
        return tuple(sum(1 << other for other in each) for each in self.reach(across, down))

    def neighbours(self) -> tuple[int, ...]:
        targets = [0] * len(self.sites)
        for path in self.paths:
            for one, other in pairwise(path):
                targets[one] |= 1 << other
                targets[other] |= 1 << one
        if not self.paths:
            for across, down in self.compass.values():
                if self.hexagonal or not (across and down):
                    for source, target in enumerate(self.offset(across, down)):
                        targets[source] |= target
        return tuple(targets)

    def touching(self, kind: Kind) -> tuple[int, ...]:
        """For each site, the sites of another kind that it holds, borders or lies in."""
        corners: dict[tuple[int, int], list[int]] = {}
        for number, site in enumerate(self.sites):
            if site.kind == kind:
                for corner in _corners(site):
                    corners.setdefault(corner, []).append(number)
        targets = []
        for site in self.sites:
            near = {number for corner in _corners(site) for number in corners.get(corner, ())}
            joined = [i for i in near if site.kind != kind and _joined(site, self.sites[i])]
            targets.append(sum(1 << number for number in joined))
        return tuple(targets)


def _corners(site: Site) -> list[tuple[int, int]]:
    across = range(int(site.x), int(site.x + site.width) + 1)
    return [(x, y) for x in across for y in range(int(site.y), int(site.y + site.height) + 1)]


def _joined(one: Site, other: Site) -> bool:
    return _holds(one, other) or _holds(other, one)


def _holds(outer: Site, inner: Site) -> bool:
    return (
        outer.x <= inner.x <= inner.x + inner.width <= outer.x + outer.width
        and outer.y <= inner.y <= inner.y + inner.height <= outer.y + outer.height
    )


def letters(column: int) -> str:
    """a, b, ... z, aa, ab, ..."""
    rest, last = divmod(column - 1, 26)
    return (letters(rest) if rest else "") + chr(ord("a") + last)


def numbered(name: str) -> tuple[str, int] | None:
    """`S7` as ("S", 7)."""
    match = re.fullmatch(r"(.*?)([0-9]{1,9})", name)
    return (match[1], int(match[2])) if match else None


def run_between(first: str, last: str) -> list[str] | None:
    """The names `S1..S7` stands for, in that order; None if the two are not of one series."""
    start, end = numbered(first), numbered(last)
    if not start or not end or start[0] != end[0] or abs(start[1] - end[1]) > limits.SITES:
        return None
    step = 1 if start[1] <= end[1] else -1
    return [f"{start[0]}{number}" for number in range(start[1], end[1] + step, step)]


def check_size(sites: int, span: Span) -> None:
    if sites > limits.SITES:
        raise limits.exceeded(span, "sites", "sites on a board", limits.SITES)
