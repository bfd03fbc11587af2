"""Turns all that stands in a region about its middle.

The middle is the mean of the cells, so all sums are kept multiplied by their count, and stay whole.
The turn permutes the region, and each of its cycles is made by swaps with its first cell.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulewright.compiler.model.components import Board, Placed, Variable
from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.typed.nodes import Effect
from rulewright.core import build as b
from rulewright.core import nodes as n

# For each number of notches, twice the matrix that turns a step on the lattice clockwise.
_SQUARE = ((2, 0, 0, 2), (0, -2, 2, 0), (-2, 0, 0, -2), (0, 2, -2, 0))
_HALF_HEXAGON = ((2, 0, 0, 2), (1, -3, 1, 1), (-1, -3, 1, -1))
_HEXAGON = (*_HALF_HEXAGON, *(tuple(-x for x in each) for each in _HALF_HEXAGON))


def _swaps(
    placed: Placed | None, loose: Sequence[Variable], one: n.Expr, other: n.Expr, width: int
) -> Iterator[n.Stmt]:
    at, held = n.Local("slot"), n.Local("held")
    both = b.op("or", b.bit(one, width), b.bit(other, width))
    for var in placed.vars if placed else ():
        old = b.load(var, at)
        differ = b.op("ne", b.op("has", old, one), b.op("has", old, other))
        swap = b.when(differ, (b.store(var, b.op("xor", old, both), at),))
        yield n.Count(at, b.ZERO, n.Const(var.size - 1), swap)
    for variable in loose:
        var = variable.var
        if variable.role == "heap":
            here, there = (b.op("add", b.op("mul", at, n.Const(width)), c) for c in (one, other))
            swap = (
                n.Set(held, b.load(var, here)),
                *(b.store(var, b.load(var, there), here), b.store(var, held, there)),
            )
            yield n.Count(at, b.ZERO, n.Const(var.size // width - 1), swap)
        else:
            swap = (
                n.Set(held, b.load(var, at)),
                *b.when(b.op("eq", held, one), (b.store(var, other, at),)),
                *b.when(b.op("eq", held, other), (b.store(var, one, at),)),
            )
            yield n.Count(at, b.ZERO, n.Const(var.size - 1), swap)


@rule("spin")
def _spin(
    tr: Translator,
    node: Effect,
    board: Board,
    placed: Placed | None,
    loose: Sequence[Variable],
    fault: n.Fault,
    region: n.Expr,
    notches: n.Expr,
) -> n.Block:
    topology, width, steps = board.topology, board.cells.size, list[n.Stmt]()
    matrices = _SQUARE if "up" in topology.compass else _HEXAGON
    region = b.keep(region, steps)
    notches = b.keep(b.op("mod", notches, n.Const(len(matrices))), steps)
    count = b.keep(b.op("count", region), steps)
    points = [each[0][1:] if each else (0, 0) for each in topology.lattice.points]
    axes, sums = list(zip(*points, strict=True)), (n.Local("across"), n.Local("down"))
    cell, here, there = n.Local("cell"), n.Local("here"), n.Local("there")
    for axis, total in zip(axes, sums, strict=True):
        adding = n.Set(total, b.op("add", total, b.lookup(axis, cell)))
        steps += n.Set(total, b.ZERO), n.Each(cell, region, (adding,))

    def scaled(site: n.Expr, axis: int) -> n.Expr:
        return b.op("sub", b.op("mul", count, b.lookup(axes[axis], site)), sums[axis])

    def turned(axis: int) -> n.Expr:
        factors = (b.lookup([m[2 * axis + by] for m in matrices], notches) for by in (0, 1))
        return b.op("add", *(b.op("mul", f, scaled(here, by)) for by, f in enumerate(factors)))

    goal, first, left = (n.Local("x"), n.Local("y")), n.Local("first"), n.Local("left", width)
    lands = (b.op("eq", b.op("mul", scaled(cell, i), n.Const(2)), goal[i]) for i in (0, 1))
    cycle = (
        *(n.Set(goal[0], turned(0)), n.Set(goal[1], turned(1)), n.Set(there, b.NONE)),
        n.Each(cell, left, b.when(b.all_of(lands), (n.Set(there, cell), n.Break()))),
        n.If(b.op("lt", there, b.ZERO), (n.Fail(fault),)),
        n.Set(left, b.op("minus", left, b.bit(there, width))),
        n.If(b.op("eq", there, first), (n.Break(),)),
        *_swaps(placed, loose, first, there, width),
        n.Set(here, there),
    )
    cycles = (
        n.If(b.some(left), (), (n.Break(),)),
        *(n.Set(first, b.op("first", left)), n.Set(here, first), n.Loop(cycle)),
    )
    strays = b.some(b.op("minus", region, n.Const(topology.of_kind("cell"), width)))
    return (*steps, *b.when(strays, (n.Fail(fault),)), n.Set(left, region), n.Loop(cycles))
