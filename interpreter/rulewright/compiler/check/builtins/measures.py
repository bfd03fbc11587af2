"""Built-ins that measure the board: distance, reach, sight, groups and the longest way."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from rulewright.compiler.check.builtins.board import walls_of, ways_of
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.conversions import convert, describe_value, mismatch
from rulewright.compiler.check.language.searches import longest, nearest, sight
from rulewright.compiler.check.language.searches.crossings import crossings
from rulewright.compiler.check.language.searches.stepping import stepper_along
from rulewright.compiler.check.language.searches.writer import Writer
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.index import Symbol
from rulewright.compiler.typed.nodes import (
    Definition,
    Groups,
    Keyed,
    Place,
    Scalar,
    Value,
    constant_of,
    effect,
    members,
    number,
)
from rulewright.core.nodes import HIGHEST, Fault
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import quoted

builtin = topic("Measures")
_SIDES = ("up", "right", "down", "left")
_OfStep: TypeAlias = Callable[[Scalar, Scalar], Scalar]


def _column(a: Arguments) -> tuple[int, ...] | None:
    """What each site costs, if `cost` names a column of numbers."""
    cx, word = a.cx, a.given.get("cost")
    if not isinstance(word, ast.Name) or word.name in (*cx.locals, *cx.symbols.declared):
        return None
    cells = cx.symbols.need_board(a.span).cells
    if not (column := cells.columns.get(word.name)):
        return None
    if not isinstance(column.type, t.Int) or min(column.values) < 0:
        message = f"As a `cost`, the column `{word.name}` must hold numbers, and none below 0."
        raise error(word.span, "type", message)
    cx.symbols.mention(word.span, Symbol(word.name, "column", column.span))
    return tuple(column.values)


def _looked_up(w: Writer, costs: tuple[int, ...], site: Scalar) -> Scalar:
    return w.lookup(costs, site, t.Int(0, max(costs)))


def _by_column(w: Writer, costs: tuple[int, ...], walls: Scalar) -> _OfStep:
    """If only edges have a cost, a step between other sites takes the cheapest that is open."""
    topology, tables = w.board.topology, crossings(w.board)
    edges, beside = topology.of_kind("edge"), topology.incident("edge")
    if not edges or any(cost and not edges >> site & 1 for site, cost in enumerate(costs)):
        return lambda _, there: _looked_up(w, costs, there)
    leaving = [own & tables.may_leave(site) for site, own in enumerate(beside)]

    def cheapest(here: Scalar, there: Scalar) -> Scalar:
        inner = Writer(w.cx, w.span)
        shared = w.op("and", w.lookup(leaving, here, w.region), w.lookup(beside, there, w.region))
        is_edge = w.op("has", members(w.span, w.board.cells, edges), there)
        least = inner.variable(nearest.UNREACHABLE)
        with inner.each(w.choice(is_edge, w.only(there), w.op("minus", shared, walls))) as edge:
            inner.change(least, "min", _looked_up(w, costs, edge))
        return inner.result(least)

    return cheapest


def _of_step(a: Arguments, name: str, kind: t.Type, of_edge: bool = False) -> _OfStep | None:
    """What the definition or variable that an input names gives for a step."""
    if name not in a.given:
        return None
    cx, at, measure = replace(a.cx, may_act=False), a.at(name), a.value(name)
    if isinstance(measure, Definition):
        needed = [each.name.name for each in measure.parameters if not each.default]
        inputs = len(needed)
        if needed == ["link"] and not of_edge:
            message = (
                f"{quoted(at)} would be given the place that a step enters, and not its link. Give "
                "it the inputs `from` and `to`: the links are then `from.exits & to.entrances`. "
                "A `cost` may also name a column of the links, and `walls` closes links."
            )
            raise error(at, "arguments", message)
    else:
        inputs = isinstance(measure, Keyed) or (isinstance(measure, Place) and len(measure.keys))
        inputs = inputs == 1
    if of_edge and inputs != 1:
        raise mismatch(measure, "the name of a column, or of a definition of one edge,", at)
    if inputs not in (1, 2):
        raise mismatch(measure, "the name of a definition of one cell, or of two,", at)
    given = tuple((None, ast.Name(at, each)) for each in ("from", "to")[-inputs:])

    def of(here: Scalar, there: Scalar) -> Scalar:
        inner = cx.binding({name: measure, "from": here, "to": there})
        with cx.symbols.unwritten(at):
            value = inner.value(ast.Call(at, ast.Name(at, name), given))
        is_test = convert(cx, value, t.TRUTH, at) is not None
        if not (found := convert(cx, value, kind, at)) or is_test != (kind == t.TRUTH):
            message = (
                f"{quoted(at)} gives {describe_value(value)}. A `cost` gives a number for each "
                "step, and `where` says whether the step may be made."
            )
            raise error(at, "type", message)
        if kind == t.TRUTH:
            return found
        return places.bounded(cx, found, t.Int(0, HIGHEST), "out-of-range", quoted(at), at)

    return of


def _through(a: Arguments, w: Writer) -> Scalar:
    return w.keep(a.region("through")) if "through" in a.given else members(a.span, w.board.cells)


def _going(a: Arguments, w: Writer, through: Scalar) -> nearest.Going:
    step = stepper_along(w, ways_of(a), walls := w.keep(walls_of(a)))
    cost = _by_column(w, costs, walls) if (costs := _column(a)) else _of_step(a, "cost", t.INT)
    return nearest.Going(step, through, cost, _of_step(a, "where", t.TRUTH))


@builtin("unreachable")
def _unreachable(a: Arguments) -> Value:
    """What `distance` gives if there is no way through, which is 1,000,000. As a `cost`, it forbids
    the step."""
    return number(a.span, nearest.UNREACHABLE)


@builtin("distance(from, to, through=none, cost=none, where=none, along=none, walls=none)")
def _distance(a: Arguments) -> Value:
    """The fewest steps from one cell or region to another, or their lowest `cost`; `unreachable`
    if there is no way. Only the cells between the two ends need be in `through`. See
    [Measures](measures.md)."""
    w = Writer(a.cx, a.span)
    start, goal = w.keep(a.region("from")), w.keep(a.region("to"))
    going = _going(a, w, w.op("or", _through(a, w), goal))
    found = w.variable(nearest.UNREACHABLE)
    with (
        nearest.rings(w, start, going, w.scalar(nearest.UNREACHABLE)) as (spent, ring),
        w.when(w.op("some", w.op("and", ring, goal))),
    ):
        w.set(found, spent)
        w.leave_if(w.scalar(True))
    return a.cx.symbols.folder.evaluated(w.result(a.op(t.Int(0, nearest.UNREACHABLE), "as", found)))


@builtin("reach(from, within=none, through=none, cost=none, where=none, along=none, walls=none)")
def _reach(a: Arguments) -> Value:
    """All of `through` that lies `within` so many steps of a cell or region, or within that `cost`.
    `cost` and `where` name a definition of the cell that a step enters, or of both its cells. A
    `cost` may also name a column."""
    w = Writer(a.cx, a.span)
    start, limit = w.keep(a.region("from")), w.keep(a.number("within", nearest.UNREACHABLE))
    through, found = _through(a, w), w.variable(w.nowhere)
    with (
        w.when(w.op("le", 0, limit)),
        nearest.rings(w, start, _going(a, w, through), limit) as (_, ring),
    ):
        w.change(found, "or", ring)
    return a.cx.symbols.folder.evaluated(w.result(w.op("and", found, through)))


@builtin("in_sight(from, to, through=none, walls=none)")
def _in_sight(a: Arguments) -> Value:
    """Whether the straight line between the centres of two cells crosses only cells of `through`,
    and no wall. It may graze obstacles on its left or on its right, but not both."""
    w = Writer(a.cx, a.span)
    start, end = (a.real(name, w.board.cells) for name in ("from", "to"))
    return w.result(sight.in_sight(w, start, end, _through(a, w), walls_of(a)))


@builtin("groups(region, along=none, walls=none)")
def _groups(a: Arguments) -> Value:
    """Each connected part of a region, to go through with `for` or to `count`:
    `max(count(group) for group in groups(mine))`."""
    return Groups(a.span, a.region("region"), walls_of(a), ways_of(a))


@builtin("longest_path(region, along=none, walls=none)")
def _longest_path(a: Arguments) -> Value:
    """How many cells are in the longest path within a region that visits none of them twice."""
    w = Writer(a.cx, a.span)
    region = _only(a, w, "region", ~w.board.topology.of_kind("edge"), "`longest_trail`")
    best = longest.longest_path(w, region, stepper_along(w, ways_of(a), walls_of(a)))
    return w.result(a.op(t.Int(0, w.board.cells.size), "as", best))


@builtin("longest_trail(edges, stops=none, cost=none)")
def _longest_trail(a: Arguments) -> Value:
    """How many edges are in the longest unbroken line that uses none of them twice; or the most
    that the `cost` of such a line's edges adds up to. It may end at a vertex of `stops`, or on a
    map at such a place, but not pass through one."""
    w = Writer(a.cx, a.span)
    if not (every := w.board.topology.of_kind("edge")):
        message = "This board has no edges. Give it `edges: true`, or use `longest_path` for cells."
        raise error(a.span, "board", message)
    edges = _only(a, w, "edges", every, "`longest_path`")
    stops = a.region("stops") if "stops" in a.given else w.nowhere
    cost: longest.Cost | None = None
    most = 1
    if costs := _column(a):
        cost, most = partial(_looked_up, w, costs), max(costs)
    elif of := _of_step(a, "cost", t.INT, of_edge=True):
        cost, most = (lambda edge: of(edge, edge)), nearest.UNREACHABLE
    best = longest.longest_trail(w, edges, stops, cost)
    total = every.bit_count() * min(most, nearest.UNREACHABLE)
    return w.result(a.op(t.Int(0, total), "as", best))


def _only(a: Arguments, w: Writer, name: str, fitting: int, other: str) -> Scalar:
    """A region that must hold no other sort of site, since it would be measured wrongly."""
    region, at = w.keep(a.region(name)), a.at(name)
    wrong = members(a.span, w.board.cells, ~fitting & (1 << w.board.cells.size) - 1)
    what = "edges" if fitting < 0 else "more than edges"
    message = f"{quoted(at)} holds {what}. Leave those out, or measure them with {other}."
    if constant_of(strays := w.op("some", w.op("and", region, wrong))):
        raise error(at, "type", message)
    with w.when(strays):
        w.steps.append(effect(at, "fail", Fault("bad-index", message, at)))
    return region


@builtin("barrier(cell, side, length=2)")
def _barrier(a: Arguments) -> Value:
    """Where a straight wall stands between squares: the edges on one side of so many cells, from
    this one rightwards or upwards, and any vertices between those edges. None if it would not lie
    wholly between cells."""
    board = a.cx.symbols.need_board(a.span)
    topology, size = board.topology, board.cells.size
    if "up" not in topology.compass or not topology.of_kind("edge") or board.layout.ends:
        raise error(a.span, "board", "A barrier needs a board of squares with `edges: walls`.")
    cell, side = a.real("cell", board.cells), a.real("side", board.directions)
    length = a.constant("length", t.INT) if "length" in a.given else 2
    if length < 1:
        raise error(a.at("length"), "wrong-value", "A barrier is at least one square long.")
    names = [way.name for way in topology.directions]
    message = f"{quoted(a.at('side'))} must be `up`, `right`, `down` or `left`."
    order = [_SIDES.index(name) if name in _SIDES else -1 for name in names]
    if (known := constant_of(side)) is not None and order[known] < 0:
        raise error(a.at("side"), "wrong-value", message)
    run, fault = t.Int(0, len(_SIDES) - 1), Fault("bad-index", message, a.at("side"))
    side = a.op(run, "checked", a.op(t.INT, "lookup", order, side), run, fault)
    w, tables = Writer(a.cx, a.span), crossings(board)
    table = [tables.barrier(at, name, length) for at in range(size) for name in _SIDES]
    return w.lookup(table, w.op("add", w.op("mul", cell, len(_SIDES)), side), w.region)
