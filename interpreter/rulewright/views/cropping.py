"""A board that is drawn only where it is in use.

A board that wraps is cut open along the widest band of rows, and of columns, that nothing in use
lies in, so that a cluster which has wandered over its side is drawn whole.
"""

from collections.abc import Iterable
from dataclasses import replace

from rulewright.compiler.model.board import Topology
from rulewright.core.operations import members_of
from rulewright.scene.model import Board


def cropped(board: Board, topology: Topology) -> Board:
    lattice, halves = topology.lattice, 2 if len(topology.compass) == 6 else 1
    used = [at for at, s in enumerate(board.sites) if s.pieces or s.tile or s.highlighted] or [
        _middle(topology)
    ]
    places = {at: lattice.points[at][0][1:] for at in used}
    lean = int(lattice.skew > 0)  # a rhombus's columns slant

    top = _after_widest_gap((y for _, y in places.values()), lattice.down)
    left = _after_widest_gap((x - lean * y for x, y in places.values()), lattice.across)
    for at, (x, y) in places.items():
        across = x - lean * y
        across, y = across + lattice.across * (across < left), y + lattice.down * (y < top)
        places[at] = across + lean * y, y
    for at in used:
        for way in topology.directions[: len(topology.compass)]:
            across, down = topology.compass[way.name]
            for near in members_of(way.sets[at]):
                places.setdefault(near, (places[at][0] + across, places[at][1] + down))

    left, top = (min(each) for each in zip(*places.values(), strict=True))
    sites = tuple(
        replace(board.sites[at], x=(x - left) / halves, y=y - top)
        for at, (x, y) in sorted(places.items())
    )
    width, height = max(s.x for s in sites) + 1, max(s.y for s in sites) + 1
    return replace(board, sites=sites, width=width, height=height, walls=(), labels=(), lines=())


def _middle(topology: Topology) -> int:
    sites = topology.sites
    column, row = (max(s.column for s in sites) + 1) // 2, (max(s.row for s in sites) + 1) // 2
    distances = [abs(site.column - column) + abs(site.row - row) for site in sites]
    return distances.index(min(distances))


def _after_widest_gap(places: Iterable[int], lap: int) -> int:
    order = sorted(set(places))
    befores = [order[-1] - lap, *order] if lap else order[:1]
    return max(zip(befores, order, strict=False), key=lambda pair: pair[1] - pair[0])[1]
