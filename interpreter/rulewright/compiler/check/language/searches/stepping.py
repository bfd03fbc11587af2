"""One step of a whole region, past walls; and the floods and groups that such steps make."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.searches.crossings import Lane, Targets, crossings
from rulewright.compiler.check.language.searches.writer import Writer
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import Block, Groups, Scalar, constant_of, members
from rulewright.core.nodes import Link
from rulewright.core.operations import members_of

Stepper: TypeAlias = Callable[[Scalar], Scalar]
"""Gives all that a region leads to. The region is a local or a constant."""


def barred(w: Writer, lane: Lane, walls: Scalar) -> Scalar:
    """The sites whose step in a lane is shut."""
    shut = [w.follow(passage, walls) for passage in lane.passages] or [w.nowhere]
    for each in shut[1:]:
        shut[0] = w.op("and", shut[0], each)
    return shut[0]


def stepper(w: Writer, leads: Targets, walls: Scalar, both_ways: bool = False) -> Stepper:
    """Most searches are of cells. So what the walls shut for them is worked out here, once for all
    the steps. Other sites are taken one by one, and cost nothing unless a region holds some."""
    walls, cells, board = w.keep(walls), w.board.topology.of_kind("cell"), crossings(w.board)
    rest = sum(1 << at for at, targets in enumerate(leads) if targets) & ~cells
    of_cells, of_rest = (
        tuple(targets * (sites >> at & 1) for at, targets in enumerate(leads))
        for sites in (cells, rest)
    )
    walled = constant_of(walls) != 0
    lanes = board.lanes(of_cells, both_ways) if walled else [Lane(of_cells, ())]
    shut = [(lane.leads, w.keep(barred(w, lane, walls))) for lane in lanes]

    def past(lane: Lane, site: Scalar) -> Scalar:
        passages = (w.lookup(Link(x).backwards.targets, site, w.region) for x in lane.passages)
        tests = [w.op("some", w.op("and", edges, walls)) for edges in passages]
        onward = w.lookup(lane.leads, site, w.region)
        return w.choice(w.op("all", *tests), w.nowhere, onward) if tests else onward

    def step(region: Scalar) -> Scalar:
        reached = w.union([w.follow(to, w.op("minus", region, no)) for to, no in shut])
        if not rest:
            return reached
        inner = Writer(w.cx, w.span)
        found = inner.variable(reached)
        with inner.each(w.op("and", region, members(w.span, w.board.cells, rest))) as site:
            for lane in board.lanes(of_rest, both_ways) if walled else [Lane(of_rest, ())]:
                inner.change(found, "or", past(lane, site))
        return inner.result(found)

    return step


def stepper_along(w: Writer, ways: int | None, walls: Scalar, both_ways: bool = False) -> Stepper:
    """Along a set of directions, or else to any neighbour."""
    board = w.board
    if not board.topology.grows:
        return stepper(w, crossings(board).leads(ways, both_ways), walls, both_ways)
    if ways is None:
        return lambda region: w.cx.op(w.span, w.region, "adjacent", board, region)
    points = len(board.topology.compass)
    back = sum(1 << (way + points // 2) % points for way in members_of(ways)) if both_ways else 0
    along = members(w.span, board.directions, ways | back)
    return lambda region: w.cx.op(w.span, w.region, "shift", board, region, along)


def each_way(w: Writer, ways: Scalar, walls: Scalar, go: Callable[[Stepper], Scalar]) -> Scalar:
    """All that `go` gives for a direction, or for each of a set, known perhaps only in play."""
    ways, walls, found = w.keep(ways), w.keep(walls), w.variable(w.nowhere)
    for way, direction in enumerate(w.board.topology.directions):
        chosen = w.op("has" if isinstance(ways.type, t.Many) else "eq", ways, way)
        if constant_of(chosen) != 0:
            with w.when(chosen):
                w.change(found, "or", go(stepper(w, direction.sets, walls)))
    return found


def spread(w: Writer, start: Scalar, through: Scalar, step: Stepper) -> Scalar:
    """Breadth first: all that one or more steps reach, each of which lands in `through`."""
    rim, through = w.variable(start), w.keep(through)
    left = w.variable(through)
    with w.loop(w.op("some", rim)):
        w.set(rim, w.op("and", step(rim), left))
        w.change(left, "minus", rim)
    return w.op("minus", through, left)


def each_group(cx: Context, groups: Groups, body: Callable[[Scalar], Block]) -> Block:
    """Floods from the first site that is left, until none is."""
    w = Writer(cx, groups.span)
    left = w.variable(groups.region)
    step = stepper_along(w, groups.ways, groups.walls, both_ways=True)
    with w.loop(w.op("some", left)):
        seed = w.keep(w.only(w.op("first", left)))
        group = w.keep(w.op("or", seed, spread(w, seed, left, step)))
        w.change(left, "minus", group)
        w.steps += body(group)
    return tuple(w.steps)
