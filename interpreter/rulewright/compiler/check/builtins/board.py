"""Built-ins for regions and directions."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.conversions import convert, converted
from rulewright.compiler.check.language.searches import stepping
from rulewright.compiler.check.language.searches.writer import Writer
from rulewright.compiler.model import types as t
from rulewright.compiler.model.board import Kind
from rulewright.compiler.model.components import Board
from rulewright.compiler.typed.nodes import (
    Items,
    Keyed,
    Literal,
    Scalar,
    Value,
    constant_of,
    members,
    number,
)
from rulewright.core.nodes import Fault
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import quoted

builtin = topic("The board")


def _board(a: Arguments) -> Board:
    return a.cx.symbols.need_board(a.span)


def _region(a: Arguments, name: str, *operands: object) -> Scalar:
    return a.op(t.Many(_board(a).cells), name, _board(a), *operands)


def walls_of(a: Arguments) -> Scalar:
    """The edges that no step may cross. Any other sites among them make no difference."""
    if "walls" not in a.given:
        return members(a.span, _board(a).cells, 0)
    walls, edges, at = a.region("walls"), _board(a).topology.of_kind("edge"), a.at("walls")
    known = constant_of(walls)
    if known != 0 and not edges:
        message = (
            "Walls stand on edges, and this board has none. Give it `edges: walls`; or, to keep "
            "out of some cells, leave them out of `through`."
        )
        raise error(at, "board", message)
    if known and not known & edges:
        message = f"{quoted(at)} holds no edge. To keep out of cells, leave them out of `through`."
        raise error(at, "type", message)
    return walls


def ways_of(a: Arguments) -> int | None:
    return a.constant("along", t.Many(_board(a).directions)) if "along" in a.given else None


def _sites(a: Arguments, kind: Kind) -> Scalar:
    return members(a.span, _board(a).cells, _board(a).topology.of_kind(kind))


def _compass(a: Arguments, keep: Callable[[int, int], object]) -> Scalar:
    steps = _board(a).topology.compass.values()
    return members(
        a.span, _board(a).directions, sum(1 << i for i, step in enumerate(steps) if keep(*step))
    )


@builtin("cells")
def _cells(a: Arguments) -> Value:
    """Every cell."""
    return _sites(a, "cell")


@builtin("blocks")
def _blocks(a: Arguments) -> Value:
    """Every block of a grid that has `blocks`. See `cell.block` and `block.cells`."""
    return _sites(a, "block")


@builtin("edges")
def _edges(a: Arguments) -> Value:
    """Every edge of a grid that has `edges`. See `cell.edges` and `edge.cells`."""
    return _sites(a, "edge")


@builtin("vertices")
def _vertices(a: Arguments) -> Value:
    """Every corner of a grid that has `vertices`. See `cell.vertices` and `vertex.edges`."""
    return _sites(a, "vertex")


@builtin("links")
def _links(a: Arguments) -> Value:
    """The lines listed under the board's `links`, each as a region."""
    board = _board(a)
    return Items(
        a.span,
        tuple(members(a.span, board.cells, sum({1 << i for i in p})) for p in board.topology.links),
    )


@builtin("side")
def _side(a: Arguments) -> Value:
    """`side[player]` is that player's copy of a board that is `per: player`."""
    board, players = _board(a), a.cx.symbols.players
    sides = [0] * players.size
    for index, site in enumerate(board.topology.sites):
        if site.side < 0:
            raise error(a.span, "board", "Only a board that is `per: player` has a `side`.")
        sides[site.side] |= 1 << index
    return Keyed(a.span, players, tuple(members(a.span, board.cells, bits) for bits in sides))


def _rank_and_file(a: Arguments, name: str) -> Value:
    board = _board(a)
    cells = [(getattr(s, name), i) for i, s in enumerate(board.topology.sites) if s.kind == "cell"]
    table = [0] * (max(cells)[0] + 2)
    for line, index in cells:
        table[line] |= 1 << index
    inside = a.op(t.INT, "max", a.number("number"), number(a.span, 0))
    inside = a.op(t.INT, "min", inside, number(a.span, len(table) - 1))
    return a.op(t.Many(board.cells), "lookup", table, inside)


@builtin("row(number)")
def _row(a: Arguments) -> Value:
    """The cells of a row, counted from 1."""
    return _rank_and_file(a, "row")


@builtin("column(number)")
def _column(a: Arguments) -> Value:
    """The cells of a column; `a` is 1."""
    return _rank_and_file(a, "column")


@builtin("directions")
def _directions(a: Arguments) -> Value:
    """All eight directions of a square board, or all six of a hex board."""
    return _compass(a, lambda across, down: True)


@builtin("orthogonal")
def _orthogonal(a: Arguments) -> Value:
    """`up`, `right`, `down` and `left`."""
    return _compass(a, lambda across, down: not (across and down))


@builtin("diagonal")
def _diagonal(a: Arguments) -> Value:
    """`up_right`, `down_right`, `down_left` and `up_left`."""
    return _compass(a, lambda across, down: across and down)


@builtin("axes")
def _axes(a: Arguments) -> Value:
    """The ways in which a line can lie: across, down and along each diagonal. Each is one direction
    of an opposite pair."""
    return _compass(a, lambda across, down: (across, down) > (0, 0))


@builtin("rotate(direction, notches)")
def _rotate(a: Arguments) -> Value:
    """A direction turned clockwise by so many notches, or back if that is negative. On squares,
    `rotate(up, 1)` is `up_right` and `rotate(up, 2)` is `right`."""
    board = _board(a)
    points, way = len(board.topology.compass), a.real("direction", board.directions)
    fault = Fault("bad-index", "A route has no compass direction to turn.", a.span)
    way, round_ = a.op(t.INT, "checked", way, t.Int(0, points - 1), fault), number(a.span, points)
    turned = a.op(t.INT, "add", way, a.op(t.INT, "mod", a.number("notches"), round_))
    return a.op(t.One(board.directions, True), "mod", turned, round_)


@builtin("next(cell, along, steps=1, walls=none)")
def _next(a: Arguments) -> Value:
    """The cell so many steps along a direction or route; `none` past its end or a wall. It
    never goes backwards: for that, add a route that leads back."""
    board = _board(a)
    cell, way = a.typed("cell", t.One(board.cells)), a.real("along", board.directions)
    times = a.number("steps", 1)
    if isinstance(times.type, t.Int) and times.type.high <= 0 > times.type.low:
        message = (
            "`next` never goes backwards, so this stays where it is. Add a route that leads back."
        )
        a.cx.symbols.notes.warn(a.at("steps"), "wrong-value", message)
    if constant_of(walls := walls_of(a)) == 0:
        return a.cx.narrow(a.span, t.One(board.cells), "next", board, cell, way, times)
    w = Writer(a.cx, a.span)
    start, times = w.keep(w.only(cell)), w.keep(times)

    def walk(step: stepping.Stepper) -> Scalar:
        here = w.variable(start)
        with w.counting(1, times):
            w.set(here, step(here))
            w.leave_if(w.op("not", w.op("some", here)))
        return here

    return w.result(a.op(t.One(board.cells), "first", stepping.each_way(w, way, walls, walk)))


def _ways(a: Arguments) -> Scalar:
    """A set of directions; or one, if that is only known in play."""
    directions, at = _board(a).directions, a.at("along")
    value = a.value("along", t.Many(directions))
    if (one := convert(a.cx, value, t.One(directions), at)) and not isinstance(one, Literal):
        return places.sure(a.cx, one, at)
    return converted(a.cx, value, t.Many(directions), at)


@builtin("shift(region, along, walls=none)")
def _shift(a: Arguments) -> Value:
    """The cells one step from a region, along a direction or any of a set of them."""
    start, ways = a.region("region"), _ways(a)
    if constant_of(walls := walls_of(a)) == 0:
        return _region(a, "shift", start, ways)
    w = Writer(a.cx, a.span)
    start = w.keep(start)
    return w.result(stepping.each_way(w, ways, walls, lambda step: step(start)))


@builtin("ray(region, along, through, walls=none)")
def _ray(a: Arguments) -> Value:
    """The cells in a straight line from a cell or region, for as long as they are in `through`.
    `ray(cell, up, empty)` is the empty cells above it, up to the first piece."""
    start, through, ways = a.region("region"), a.region("through"), _ways(a)
    if constant_of(walls := walls_of(a)) == 0:
        return _region(a, "ray", start, through, ways)
    w = Writer(a.cx, a.span)
    start, through = w.keep(start), w.keep(through)
    run = stepping.each_way(w, ways, walls, lambda step: stepping.spread(w, start, through, step))
    return w.result(run)


@builtin("adjacent(region, walls=none)")
def _adjacent(a: Arguments) -> Value:
    """The cells that share a side with a region's cells or, on a graph, a link. Here and
    elsewhere, [`walls`](measures.md#walls) are edges that no step may cross."""
    start = a.region("region")
    if constant_of(walls := walls_of(a)) == 0:
        return _region(a, "adjacent", start)
    w = Writer(a.cx, a.span)
    start = w.keep(start)
    return w.result(stepping.stepper(w, w.board.topology.adjacent, walls)(start))


@builtin("flood(region, through, along=none, walls=none)")
def _flood(a: Arguments) -> Value:
    """The cells of `through` that are connected to a region, as if paint flowed from it:
    `flood(cell, mine)` is my group at a cell. It flows to adjacent cells, or `along` the directions
    that you give. The region's own cells count if they are in `through`. See [where it
    starts](#where-a-flood-starts)."""
    start, through, ways = a.region("region"), a.region("through"), ways_of(a)
    if constant_of(walls := walls_of(a)) == 0:
        return _region(a, "flood", start, through, ways)
    w = Writer(a.cx, a.span)
    start, through = w.keep(start), w.keep(through)
    if ways is None:
        step = stepping.stepper(w, w.board.topology.adjacent, walls)
    else:
        step = stepping.stepper_along(w, ways, walls)
    reached = stepping.spread(w, start, through, step)
    return w.result(w.op("or", w.op("and", start, through), reached))


@builtin("offset(region, right, up)")
def _offset(a: Arguments) -> Value:
    """A region moved so many cells right and up, over whatever lies between. On a hex board
    `right` counts half cells."""
    _board(a)
    across, down = a.constant("right", t.INT), -a.constant("up", t.INT)
    return _region(a, "offset", a.region("region"), across, down)
