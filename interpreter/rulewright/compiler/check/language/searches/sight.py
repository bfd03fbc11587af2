"""Whether the straight line between the centres of two cells is clear.

The line is walked from cell to cell, in whole numbers. It leaves each by the side whose two corners
lie on its two hands, which a cross product tells. A corner that is just on the line is counted to
the left in one walk and to the right in a second (simulation of simplicity), and either will do.
From the far end the same two walks are made, so sight is symmetric.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, chain

from rulewright.compiler.check.language.searches.crossings import crossings
from rulewright.compiler.check.language.searches.stepping import barred
from rulewright.compiler.check.language.searches.writer import Writer
from rulewright.compiler.typed.nodes import Scalar, Use, constant_of
from rulewright.diagnostics.errors import error

_SCALE = 6
# The corner at which each side begins, going clockwise, in sixths of the lattice's units.
_SQUARE = {"up": (-3, -3), "right": (3, -3), "down": (3, 3), "left": (-3, 3)}
_HEXAGON = {
    "up_right": (0, -4),
    "right": (6, -2),
    "down_right": (6, 2),
    "down_left": (0, 4),
    "left": (-6, 2),
    "up_left": (-6, -2),
}


def in_sight(w: Writer, start: Scalar, end: Scalar, through: Scalar, walls: Scalar) -> Scalar:
    topology = w.board.topology
    points = topology.lattice.points
    cells = [i for i, site in enumerate(topology.sites) if site.kind == "cell"]
    if topology.grows or any(len(points[cell]) != 1 for cell in cells):
        message = "A line of sight needs a fixed board of squares or hexagons, all of one size."
        raise error(w.span, "board", message)
    xs, ys = zip(*(each[0][1:] if each else (0, 0) for each in points), strict=True)
    start, end, through, walls = map(w.keep, (start, end, through, walls))
    across, down = (w.keep(w.op("sub", w.lookup(a, end), w.lookup(a, start))) for a in (xs, ys))
    seen = w.variable(w.op("eq", start, end))
    with _each_line(w, across, down, max(xs) - min(xs), max(ys) - min(ys)) as line:
        w.leave_if(seen)
        _walk(w, start, end, line, through, walls, seen)
    return seen


@contextmanager
def _each_line(
    w: Writer, across: Scalar, down: Scalar, wide: int, high: int
) -> Iterator[tuple[Scalar, Scalar]]:
    """On a board that wraps, the shortest way round; or each of them, if several are as short."""
    topology = w.board.topology
    lattice, squash = topology.lattice, 1 if "up" in topology.compass else 3
    if not (lattice.across or lattice.down):
        with w.counting(0, 0):
            yield across, down
        return

    def shortest(x: int, y: int) -> list[tuple[int, int]]:
        lines: set[tuple[int, int]] = set()
        for lap in range(-2, 3):
            near, far = x + lap * lattice.skew, y + lap * lattice.down
            near = near % lattice.across if lattice.across else near
            lines |= {(near, far), (near - lattice.across, far)}
        least = min(i * i + squash * j * j for i, j in lines)
        return sorted((i, j) for i, j in lines if i * i + squash * j * j == least)

    tied = [shortest(x, y) for y in range(-high, high + 1) for x in range(-wide, wide + 1)]
    starts = [0, *accumulate(map(len, tied))]
    row = w.op("mul", w.op("add", down, high), 2 * wide + 1)
    at = w.keep(w.op("add", row, w.op("add", across, wide)))
    with w.counting(w.lookup(starts, at), w.lookup([s - 1 for s in starts[1:]], at)) as line:
        xs, ys = zip(*chain.from_iterable(tied), strict=True)
        yield w.keep(w.lookup(xs, line)), w.keep(w.lookup(ys, line))


def _walk(
    w: Writer,
    start: Scalar,
    end: Scalar,
    line: tuple[Scalar, Scalar],
    through: Scalar,
    walls: Scalar,
    seen: Use,
) -> None:
    topology = w.board.topology
    corners = _SQUARE if "up" in topology.compass else _HEXAGON
    ways = [topology.directions[list(topology.compass).index(name)] for name in corners]

    def aside(x: int, y: int) -> Scalar:
        """How far to the right of the line a step leads."""
        return w.keep(w.op("sub", w.op("mul", line[0], y), w.op("mul", line[1], x)))

    hands = [aside(*corner) for corner in corners.values()]
    drifts = [aside(*(_SCALE * each for each in topology.compass[name])) for name in corners]
    shut: list[Scalar] = [w.nowhere] * len(ways)
    if constant_of(walls) != 0:
        lanes = (crossings(w.board).lanes(way.sets) for way in ways)
        shut = [w.keep(w.union([barred(w, lane, walls) for lane in each])) for each in lanes]
    length = w.keep(w.op("add", *(w.op("max", each, w.op("sub", 0, each)) for each in line)))
    with w.counting(0, 1) as nudge:
        here, off = w.variable(start), w.variable(nudge)
        with w.counting(1, length):
            left = [w.keep(w.op("le", w.op("add", off, hand), 0)) for hand in hands]
            there = w.variable(-1)
            for side, way in enumerate(ways):
                with w.when(w.op("all", left[side], w.op("not", left[(side + 1) % len(ways)]))):
                    walled = w.op("has", shut[side], here)
                    w.set(there, w.choice(walled, -1, w.lookup(way.first, here)))
                    w.change(off, "add", drifts[side])
            w.set(seen, w.op("eq", there, end))
            w.leave_if(w.op("any", seen, w.op("not", w.op("has", through, there))))
            w.set(here, there)
        w.leave_if(seen)
