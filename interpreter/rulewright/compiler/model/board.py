"""A board as data: its topology, which the rules are about, and its layout, which is only drawn.

Sites are numbered in order, and a set of them is an integer with one bit for each. Nothing here
knows any shape of board.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["cell", "edge", "vertex", "block"]
Point: TypeAlias = tuple[float, float]
Leads: TypeAlias = tuple[tuple[int, ...], ...]
"""For each site, those that a step leads to. Only a large cell has several."""


class Site(NamedTuple):
    name: str
    column: int
    row: int
    kind: Kind = "cell"
    side: int = -1
    """On a board of which each player has a copy, whose copy this is."""

    @property
    def spot(self) -> str:
        """The name within one player's copy of the board."""
        return self.name.rpartition(":")[2] if self.side >= 0 else self.name


@dataclass(frozen=True, eq=False)
class Direction:
    """A point of the compass, or one course of a route."""

    name: str
    leads: Leads

    @cached_property
    def first(self) -> tuple[int, ...]:
        """For each site, the next one, or -1."""
        return tuple(each[0] if each else -1 for each in self.leads)

    @cached_property
    def sets(self) -> tuple[int, ...]:
        return as_sets(self.leads)


class Lattice(NamedTuple):
    """Whole-number coordinates, counted in steps. A jump stays within its layer."""

    points: Sequence[Sequence[tuple[Hashable, int, int]]]
    """For each site, the layer and place of each point that it covers, if any."""
    at: Mapping[tuple[Hashable, int, int], int]
    """By places that have been `wrapped`."""
    across: int = 0
    down: int = 0
    """On a board that wraps, how far it is to the same site again; otherwise 0."""
    skew: int = 0
    """How far across a lap downwards leads, on a board that leans."""

    def wrapped(self, x: int, y: int, rows: int = 1) -> tuple[int, int]:
        """One place for all that are the same. `y` may count so many parts of a row."""
        if self.down:
            laps, y = divmod(y, self.down * rows)
            x -= laps * self.skew
        return x % self.across if self.across else x, y

    def offset(self, across: int, down: int) -> Leads:
        found, at = [], self.at.get
        for site, points in enumerate(self.points):
            ends = ((layer, *self.wrapped(x + across, y + down)) for layer, x, y in points)
            reached, large = {at(end, -1): 0 for end in ends}, len(points) > 1 and (across or down)
            found.append(tuple(s for s in reached if s >= 0 and not (large and s == site)))
        return tuple(found)


@dataclass(frozen=True, eq=False)
class Topology:
    sites: tuple[Site, ...]
    compass: Mapping[str, tuple[int, int]]
    """Clockwise, each with its step across and down the lattice."""
    directions: tuple[Direction, ...]
    """Those of the compass, and then the routes."""
    adjacent: tuple[int, ...]
    links: tuple[tuple[int, ...], ...]
    """The lines of a graph, each as the sites along it."""
    corners: tuple[frozenset[Hashable], ...]
    """Two sites of different kinds are incident if one has all the corners of the other."""
    lattice: Lattice
    regions: Mapping[str, int]
    """Those that a map's legend names."""
    grows: int = 0
    """For a board that grows, the most cells that can be filled."""
    sides: Mapping[str, int] = field(default_factory=dict)
    tips: Mapping[str, int] = field(default_factory=dict)
    """The cells along each side of a grid's outline, and at each corner of it, clockwise."""

    @cached_property
    def index(self) -> Mapping[str, int]:
        return {site.name: number for number, site in enumerate(self.sites)}

    def of_kind(self, kind: Kind) -> int:
        return sum(1 << number for number, site in enumerate(self.sites) if site.kind == kind)

    def incident(self, kind: Kind) -> tuple[int, ...]:
        """For each site, the sites of another kind that it holds, borders or lies in."""
        corners, meeting = self.corners, dict[Hashable, list[int]]()
        for number, site in enumerate(self.sites):
            for corner in corners[number] if site.kind == kind else ():
                meeting.setdefault(corner, []).append(number)
        found = []
        for site, own in zip(self.sites, corners, strict=True):
            near = {n for corner in own if site.kind != kind for n in meeting.get(corner, ())}
            found.append(tuple(n for n in near if own <= corners[n] or own >= corners[n]))
        return as_sets(found)


def as_sets(leads: Sequence[Sequence[int]]) -> tuple[int, ...]:
    return tuple(sum(1 << site for site in each) for each in leads)


class Box(NamedTuple):
    x: float
    y: float
    width: float = 1
    height: float = 1


@dataclass(frozen=True, eq=False)
class Layout:
    style: str
    """Unless the ruleset chooses another."""
    boxes: tuple[Box, ...]
    """For each site."""
    walls: tuple[tuple[int, int], ...]
    labels: tuple[tuple[str, float, float], ...]
    lines: tuple[tuple[int, int], ...]
    """Between two sites."""
    arrows: Mapping[str, tuple[tuple[int, int], ...]]
    """By route, from site to site."""
    ends: Mapping[int, tuple[Point, Point]] = field(default_factory=dict)
    """Of each edge that does not lie along its box."""
    one_way: int = 0
    """The links that lead only from their first end to their second."""
    cropped: bool = False
    """Only the part that is in use is drawn."""
