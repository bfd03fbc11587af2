"""Tiles that are laid on a board, and a board that grows as it is filled."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rulewright.compiler.model.board import Topology
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.types import Domain

PORTS = 3
"""To a side: its first half, its middle and its second half. They are counted clockwise."""


def side_ways(topology: Topology) -> tuple[int, ...]:
    """For each side of a cell, clockwise, the direction that leads across it."""
    steps = list(topology.compass.values())
    return tuple(way for way, step in enumerate(steps) if len(steps) == 6 or 0 in step)


@dataclass(frozen=True, eq=False)
class Growth:
    """The cells of a board that grows are slots, which are given out as they are needed. The last
    is never given out, so it shows what a fresh cell holds."""

    cells: Variable
    """The filled cells and their neighbours."""
    filled: Variable
    given: Variable
    """The slots that have a place. One that has left `cells` keeps it until slots run short."""
    across: Variable
    down: Variable
    """Each slot's place, in the steps of the compass."""
    beside: Variable
    """For each slot and side, the slot that lies there, or -1."""


class Part(NamedTuple):
    """A segment, as its row describes it."""

    terrain: int
    ports: frozenset[int]
    marks: int = 0


@dataclass(frozen=True, eq=False)
class Tiling:
    """Which copy of a card was drawn may be a secret, and segments are public. So a laid tile is
    given the first *print* of its row that is not on the board. Prints are numbered as cards are,
    and it is they that have segments."""

    sides: int
    parts: tuple[tuple[Part, ...], ...]
    """For each print."""
    tiles: int
    """The set of cards that are tiles."""
    segments: Domain
    terrains: Domain
    colours: tuple[str, ...]
    """For each terrain."""
    tiled: Variable
    laid: Variable
    """The set of cards on the board."""
    print_on: Variable
    """For each cell, or -1."""
    cell: Variable
    turn: Variable
    card: Variable
    """These three are kept for each print."""

    @cached_property
    def starts(self) -> tuple[int, ...]:
        """The first segment of each print, and last the number of segments."""
        starts = [0]
        for parts in self.parts:
            starts.append(starts[-1] + len(parts))
        return tuple(starts)

    @cached_property
    def prints(self) -> tuple[int, ...]:
        """For each segment."""
        return tuple(number for number, parts in enumerate(self.parts) for _ in parts)

    def turned(self, part: Part, turn: int) -> Part:
        rim = self.sides * PORTS
        return part._replace(ports=frozenset((port + turn * PORTS) % rim for port in part.ports))

    def rim(self, parts: tuple[Part, ...]) -> list[int]:
        """For each port of a tile, which of its parts lies there, or -1."""
        holders = {port: index for index, part in enumerate(parts) for port in part.ports}
        return [holders.get(port, -1) for port in range(self.sides * PORTS)]
