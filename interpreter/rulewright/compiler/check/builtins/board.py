"""Built-ins for regions and directions."""

from collections.abc import Callable

from rulewright.compiler.board.geometry import Kind
from rulewright.compiler.check import types as t
from rulewright.compiler.check.builtins.table import Arguments, topic
from rulewright.compiler.check.language.conversions import convert, converted
from rulewright.compiler.check.values import Items, Keyed, Scalar, Value, members, typed
from rulewright.compiler.check.world import Board
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.operations import members_of
from rulewright.diagnostics.errors import error

builtin = topic("The board")
Spread = Callable[[list[n.Link], n.Expr], n.Expr]


def _board(a: Arguments) -> Board:
    return a.cx.world.need_board(a.span)


def _region(a: Arguments, code: n.Expr) -> Scalar:
    return Scalar(t.Many(_board(a).cells), code)


def _sites(a: Arguments, kind: Kind) -> Scalar:
    return members(_board(a).cells, _board(a).geometry.of_kind(kind))


def _compass(a: Arguments, keep: Callable[[int, int], object]) -> Scalar:
    steps = _board(a).geometry.compass.values()
    return members(_board(a).directions, sum(1 << i for i, step in enumerate(steps) if keep(*step)))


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
        tuple(members(board.cells, sum({1 << i for i in p})) for p in board.geometry.paths)
    )


@builtin("side")
def _side(a: Arguments) -> Value:
    """`side[player]` is that player's copy of a board that is `per: player`."""
    board, players = _board(a), a.cx.world.players
    sides = [0] * players.size
    for index, site in enumerate(board.geometry.sites):
        if site.side < 0:
            raise error(a.span, "board", "Only a board that is `per: player` has a `side`.")
        sides[site.side] |= 1 << index
    return Keyed(players, tuple(members(board.cells, bits) for bits in sides))


def _rank_and_file(a: Arguments, name: str) -> Value:
    board = _board(a)
    cells = [(getattr(s, name), i) for i, s in enumerate(board.geometry.sites) if s.kind == "cell"]
    table = [0] * (max(cells)[0] + 2)
    for line, index in cells:
        table[line] |= 1 << index
    line_number = b.op(
        "min", b.op("max", a.typed("number", t.INT).code, b.ZERO), n.Const(len(table) - 1)
    )
    return _region(a, b.lookup(table, line_number, 0, board.cells.size))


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
    """One direction of each opposite pair: the ways in which a line can lie."""
    return _compass(a, lambda across, down: (across, down) > (0, 0))


@builtin("rotate(direction, notches)")
def _rotate(a: Arguments) -> Value:
    """A direction turned clockwise, one of `directions` a notch; negative turns back."""
    board = _board(a)
    points, way = len(board.geometry.compass), a.real("direction", board.directions)
    fault = n.Fault("bad-index", "A route has no compass direction to turn.", a.span)
    way = b.checked(way, 0, points - 1, fault)
    turned = b.op("add", way, b.op("mod", a.typed("notches", t.INT).code, n.Const(points)))
    return Scalar(t.One(board.directions, True), b.op("mod", turned, n.Const(points)))


@builtin("next(cell, along, steps=1)")
def _next(a: Arguments) -> Value:
    """The cell so many steps along a direction or route; `none` past its end."""
    board, steps = _board(a), list[n.Stmt]()
    cell, way = a.typed("cell", t.One(board.cells)).code, a.real("along", board.directions)
    times = a.typed("steps", t.INT).code if "steps" in a.given else b.ONE

    def step(here: n.Expr) -> n.Expr:
        if isinstance(way, n.Const):
            return b.lookup((-1, *board.steps[way.value]), here, -1)
        row = b.op("mul", way, n.Const(board.cells.size + 1))
        return b.lookup(board.step_table, b.op("add", row, here), -1)

    if isinstance(times, n.Const) and 0 <= times.value <= 8:
        if times.value > 1:
            way = b.keep(way, steps)
        for _ in range(times.value):
            cell = step(cell)
        return typed(t.One(board.cells), b.do(tuple(steps), cell))
    here, way = n.Local("here"), b.keep(way, steps)
    body = (n.Set(here, step(here)), n.If(b.op("lt", here, b.ZERO), (n.Break(),)))
    loop = n.Count(n.Local("step"), b.ONE, times, body)
    return Scalar(t.One(board.cells), b.do((*steps, n.Set(here, cell), loop), here))


def _spread(a: Arguments, spread: Spread, together: bool) -> n.Expr:
    """Applies a spread along a direction or a set of them, merged into one link if `together`."""
    board, at = _board(a), a.at("along")
    value = a.value("along", t.Many(board.directions))
    if isinstance(
        one := convert(a.cx, value, t.One(board.directions), at), Scalar
    ) and not isinstance(one.code, n.Const):
        way = a.real("along", board.directions)
        if isinstance(way, n.Lookup) and min(way.table) >= 0:
            which = b.op("sub", way.index, n.Const(way.base))
            return spread([board.link(1 << each) for each in way.table], which)
        return spread([board.link(1 << each) for each in range(board.directions.size)], way)
    ways = converted(a.cx, value, t.Many(board.directions), at).code
    if isinstance(ways, n.Const):
        sets = [ways.value] if together else [1 << each for each in members_of(ways.value)]
        return b.union((spread([board.link(each)], b.ZERO) for each in sets), board.cells.size)
    if isinstance(ways, n.Lookup) and together:
        return spread(
            list(map(board.link, ways.table)), b.op("sub", ways.index, n.Const(ways.base))
        )
    each_way, found = n.Local("direction"), n.Local("found", board.cells.size)
    reached = spread([board.link(1 << each) for each in range(board.directions.size)], each_way)
    loop = n.Each(each_way, ways, (n.Set(found, b.op("or", found, reached)),))
    return b.do((n.Set(found, n.Const(0, found.width)), loop), found)


@builtin("shift(region, along)")
def _shift(a: Arguments) -> Value:
    """The cells one step from a region, along a direction or any of a set of them."""
    start = a.region("region")
    return _region(a, _spread(a, lambda links, which: b.shift(links, which, start), True))


@builtin("ray(region, along, through)")
def _ray(a: Arguments) -> Value:
    """The cells in a straight run from a region, for as long as they are in `through`."""
    steps: list[n.Stmt] = []
    start, through = b.keep(a.region("region"), steps), b.keep(a.region("through"), steps)
    code = _spread(a, lambda links, which: b.fill(links, which, start, through), False)
    return _region(a, b.do(tuple(steps), code))


def _neighbours(a: Arguments) -> list[n.Link]:
    board = _board(a)
    if "adjacent" not in board.links:
        board.links["adjacent"] = n.Link(board.geometry.neighbours())
    return [board.links["adjacent"]]


@builtin("adjacent(region)")
def _adjacent(a: Arguments) -> Value:
    """The cells that share a side with a region's cells or, on a graph, a link."""
    return _region(a, b.shift(_neighbours(a), b.ZERO, a.region("region")))


@builtin("flood(region, through, along=none)")
def _flood(a: Arguments) -> Value:
    """All of `through` that is joined to a region: by adjacent cells, or by steps in the given
    directions. The region's own cells count if they are in `through`. See [where it
    starts](#where-a-flood-starts)."""
    steps, board = list[n.Stmt](), _board(a)
    start, through = b.keep(a.region("region"), steps), b.keep(a.region("through"), steps)
    links = _neighbours(a)
    if "along" in a.given:
        links = [board.link(a.constant("along", t.Many(board.directions)))]
    reached = b.op("or", b.op("and", start, through), b.fill(links, b.ZERO, start, through))
    return _region(a, b.do(tuple(steps), reached))


@builtin("offset(region, right, up)")
def _offset(a: Arguments) -> Value:
    """A region moved so many cells right and up, over whatever lies between. On a hex board
    `right` counts half cells."""
    board, key = _board(a), (a.constant("right", t.INT), -a.constant("up", t.INT))
    if key not in board.links:
        board.links[key] = n.Link(board.geometry.offset(*key))
    return _region(a, b.shift([board.links[key]], b.ZERO, a.region("region")))
