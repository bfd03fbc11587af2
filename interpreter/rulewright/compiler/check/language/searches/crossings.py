"""Which edges each step across a board crosses, as tables.

A step has one or more *passages*, each a set of edges, and is barred when every passage holds a
wall. Most steps have one passage of one edge. A diagonal step has one on each side of the corner,
and parallel links are a passage each. Steps are sorted into *lanes*, in which no site has two, so
that all the barred steps of a lane are one region: that of the sites from which they start.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from rulewright.compiler.model.components import Board
from rulewright.core.nodes import Link
from rulewright.core.operations import members_of

Targets: TypeAlias = tuple[int, ...]
"""For each site, a set of sites."""


class Lane(NamedTuple):
    leads: Targets
    passages: tuple[Targets, ...]
    """For each passage in turn, the sites whose step each edge stands in."""


class Crossings:
    def __init__(self, board: Board) -> None:
        self.topology, self.size = board.topology, board.cells.size
        self._exits = board.cells.columns["exits"].values if board.layout.one_way else None
        self.lanes = cache(self._lanes)
        self.leads = cache(self._leads)

    def may_leave(self, end: Hashable) -> int:
        """All sites but the links that only lead to a place."""
        return self._exits[end] if self._exits and isinstance(end, int) else -1

    @cached_property
    def _edges(self) -> Targets:
        return self.topology.incident("edge")

    @cached_property
    def ends(self) -> dict[int, tuple[Hashable, Hashable]]:
        """The two ends of each edge. An end that is a site is given by its number."""
        topology = self.topology
        named = {c: site for site, own in enumerate(topology.corners) if len(own) == 1 for c in own}
        found = {}
        for edge in members_of(topology.of_kind("edge")):
            one, other = sorted(topology.corners[edge], key=repr)
            found[edge] = named.get(one, one), named.get(other, other)
        return found

    @cached_property
    def neighbours(self) -> Targets:
        """The adjacent sites; and for an edge, those that share an end with it."""
        meeting, found = dict[Hashable, int](), list(self.topology.adjacent)
        for edge, ends in self.ends.items():
            for end in ends:
                meeting[end] = meeting.get(end, 0) | 1 << edge
        for edge, (one, other) in self.ends.items():
            found[edge] |= (meeting[one] | meeting[other]) & ~(1 << edge)
        return tuple(found)

    def barrier(self, cell: int, side: str, length: int) -> int:
        """The edges on one side of a run of squares, and the vertices at which they meet."""
        ways = {way.name: way for way in self.topology.directions}
        along, found, last = ways["right" if side in ("up", "down") else "up"], 0, -1
        for _ in range(length):
            if cell < 0 or (beyond := ways[side].first[cell]) < 0:
                return 0
            edge = (self._edges[cell] & self._edges[beyond]).bit_length() - 1
            if edge < 0 or found >> edge & 1:
                return 0
            joints = set(self.ends[edge]) & set(self.ends.get(last, ()))
            found |= sum(1 << site for site in (edge, *joints) if isinstance(site, int))
            cell, last = along.first[cell], edge
        return found

    def _leads(self, ways: int | None, both_ways: bool) -> Targets:
        """One step along any of a set of directions, or else to any neighbour."""
        found = list(self.neighbours) if ways is None else [0] * self.size
        for way in members_of(ways or 0):
            sets = self.topology.directions[way].sets
            found = [old | new for old, new in zip(found, sets, strict=True)]
        back = Link(tuple(found)).backwards.targets if both_ways else found
        return tuple(there | here for there, here in zip(found, back, strict=True))

    def _lanes(self, leads: Targets, both_ways: bool = False) -> list[Lane]:
        """A lane for each direction, so that it is a few shifts, and more for any other steps."""
        compass = self.topology.directions[: len(self.topology.compass)]
        lanes: dict[int, dict[int, int]] = {}
        for here, targets in enumerate(leads):
            spare = len(compass)
            for there in members_of(targets):
                way = next((i for i, d in enumerate(compass) if d.first[here] == there), spare)
                lanes.setdefault(way, {})[here] = there
                spare += way == spare
        return [self._lane(steps, both_ways) for _, steps in sorted(lanes.items())]

    def _lane(self, steps: dict[int, int], both_ways: bool) -> Lane:
        found = {at: ways for at in steps if (ways := self._passages(at, steps[at], both_ways))}
        tables = [[0] * self.size for _ in range(max(map(len, found.values()), default=0))]
        for here, passages in found.items():
            for place, table in enumerate(tables):
                for edge in members_of(passages[place % len(passages)]):
                    table[edge] |= 1 << here
        leads = tuple(1 << steps[here] if here in steps else 0 for here in range(self.size))
        return Lane(leads, tuple(map(tuple, tables)))

    def _passages(self, here: int, there: int, both_ways: bool) -> Sequence[int]:
        edges, topology = self._edges, self.topology
        if shared := edges[here] & edges[there]:
            forwards = 0 if both_ways else shared & self.may_leave(here)
            return [1 << edge for edge in members_of(forwards or shared)]
        compass = topology.directions[: len(topology.compass)]
        if all(way.first[here] != there for way in compass):
            return ()
        beside = (way.first[here] for way in compass if way.first[here] >= 0)
        sides = ((edges[here] & edges[by], edges[by] & edges[there]) for by in beside)
        return [first | second for first, second in sides if first and second]


@lru_cache(maxsize=4)
def crossings(board: Board) -> Crossings:
    return Crossings(board)
