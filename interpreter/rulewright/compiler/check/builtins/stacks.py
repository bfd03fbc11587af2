"""Built-ins for reserves and stacks."""

from __future__ import annotations

from functools import cache

from rulewright.compiler.check.builtins import units
from rulewright.compiler.check.builtins.holders import at_level, piece_to_put, stacked
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.conversions import convert, loaded
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Placed, Stock
from rulewright.compiler.typed.nodes import Literal, Place, Scalar, Step, Value, members, number
from rulewright.core.nodes import HIGHEST, Fault
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import quoted

builtin = topic("Reserves, stacks and units")
_MOST_PORTIONED = 9  # so that each part is one digit of a name


def _stock(a: Arguments) -> tuple[Placed, Stock]:
    placed = a.cx.symbols.placed
    if not (placed and placed.stock):
        message = "This needs a piece that has `copies`, and the game has none."
        raise error(a.span, "missing-section", message)
    return placed, placed.stock


def _left(a: Arguments, stock: Stock, source: Scalar) -> Scalar:
    steps: list[Step] = []
    source, kind = a.cx.keep(source, steps), t.Int(0, max(stock.copies))
    used = places.read(Place(a.span, stock.used, (source,)))
    return a.cx.after(steps, a.op(kind, "sub", a.op(kind, "lookup", stock.copies, source), used))


def _each_left(a: Arguments, player: Scalar) -> list[tuple[int, Scalar]]:
    """For each limited kind that players own, how many one player has left."""
    placed, stock = _stock(a)
    found, size = [], placed.kinds.size
    for kind in range(size):
        if stock.sources[kind] >= 0:
            source = a.op(
                t.One(placed.pieces, True), "lookup", stock.sources[kind::size][:-1], player
            )
            found.append((kind, _left(a, stock, source)))
    return found


@builtin("spare(what)")
def _spare(a: Arguments) -> Value:
    """How many of a piece that has `copies` are in the reserve, as in `spare(mover.road)`.
    `spare(mover)` counts all of a player's."""
    cx, at, steps = a.cx, a.at("what"), list[Step]()
    placed, stock = _stock(a)
    value = loaded(a.value("what", t.One(placed.pieces)))
    if player := convert(cx, value, t.One(cx.symbols.players), at):
        total: Scalar = number(at, 0)
        for kind, left in _each_left(a, cx.keep(places.sure(cx, player, at), steps)):
            if stock.sources[kind] == kind:
                total = a.op(t.Int(0, sum(stock.copies)), "add", total, left)
        return cx.after(steps, total)
    source = a.op(t.One(placed.pieces), "lookup", stock.sources, piece_to_put(a, placed))
    message = f"{quoted(at)} has no `copies`, so it has no reserve."
    if isinstance(source, Literal) and source.value < 0:
        raise error(at, "wrong-value", message)
    real, fault = t.Int(0, placed.pieces.size - 1), Fault("none-used", message, at)
    return _left(a, stock, a.op(t.One(placed.pieces, True), "checked", source, real, fault))


@builtin("reserve(player)")
def _reserve(a: Arguments) -> Value:
    """The kinds of piece of which a player has some of the `copies` left to put."""
    cx, steps = a.cx, list[Step]()
    kinds, player = _stock(a)[0].kinds, cx.keep(a.player("player"), steps)
    kind, none = t.Many(kinds), members(a.span, kinds, 0)
    parts = [
        cx.choice(
            a.span,
            kind,
            cx.test(a.span, "lt", number(a.span, 0), left),
            members(a.span, kinds, 1 << each),
            none,
        )
        for each, left in _each_left(a, player)
    ]
    return cx.after(steps, a.op(kind, "union", *parts))


@builtin("destroy(what, level=none)")
def _destroy(a: Arguments) -> Value:
    """As `remove`, but the pieces or units leave the game and do not go back to the reserve."""
    a.cx.act(a.span)
    if "level" in a.given:
        return at_level(a, "destroy at", "what")
    return units.take_off(a, "what", destroys=True) or a.action(
        "destroy", _stock(a)[0], a.region("what")
    )


@builtin("height(cell)")
def _height(a: Arguments) -> Value:
    """How many pieces lie on a cell; 0 for `none`. `cell.stack` lists them from the bottom up."""
    placed, stacks = stacked(a)
    cell = a.typed("cell", t.One(a.cx.symbols.need_board(a.span).cells))
    return a.op(t.Int(0, stacks.pieces.capacity + 1), "height", placed, cell)


@builtin("stack(what, where, level=none)")
def _stack(a: Arguments) -> Value:
    """Puts a piece from the reserve on top of whatever is on a cell, or on each of a region. With
    `level`, it slides in there: 1 is the bottom."""
    a.cx.act(a.span)
    placed = stacked(a)[0]
    if "level" in a.given:
        return at_level(a, "stack at", "where", piece_to_put(a, placed))
    return a.action("stack", placed, piece_to_put(a, placed), a.region("where"))


@builtin("carry(from, to, count=1)")
def _carry(a: Arguments) -> Value:
    """Moves the top few pieces of one cell onto whatever is on another. They keep their order."""
    a.cx.act(a.span)
    placed, cells = stacked(a)[0], a.cx.symbols.need_board(a.span).cells
    ends, what = (a.real("from", cells), a.real("to", cells)), "The number of pieces to carry"
    count = places.bounded(a.cx, a.number("count", 1), t.Int(0, HIGHEST), "bad-index", what, a.span)
    return a.action("carry", placed, *ends, count)


@builtin("portions(most)")
def _portions(a: Arguments) -> Value:
    """Every way to split up to so many things into parts, in order: a stack along a row, a roll
    between pawns, or hits among targets. The portion `21` has the `.parts` 2 and 1, the `.total` 3
    and the `.length` 2."""
    most, at = a.number("most"), a.at("most")
    assert isinstance(most.type, t.Int)
    if most.type.high > _MOST_PORTIONED:
        message = (
            f"{quoted(at)} could be more than {_MOST_PORTIONED}, which is the most that can be "
            "shared out in one choice. Cap it with `min`."
        )
        raise error(at, "limit-members", message)
    high = max(most.type.high, 1)
    domain = _portions_of(high)
    sets = [(1 << 2**total - 1) - 1 for total in range(high + 1)]
    return a.op(t.Many(domain), "lookup", sets, a.op(t.Int(0, high), "max", most, number(at, 0)))


@cache
def _portions_of(most: int) -> t.Domain:
    """The compositions of each number up to this, smallest first."""
    ways: list[list[tuple[int, ...]]] = [[()]]
    for total in range(1, most + 1):
        ways.append([(n, *rest) for n in range(total, 0, -1) for rest in ways[total - n]])
    rows, counts = [row for each in ways[1:] for row in each], t.Int(1, most)
    order = t.Series(t.bundles_of(counts), most)
    packed = (
        sum((n - 1) * limits.BUNDLE + 1 << at * order.bits for at, n in enumerate(row))
        for row in rows
    )
    columns = {
        "parts": t.Column(order, tuple(packed)),
        "total": t.Column(counts, tuple(map(sum, rows))),
        "length": t.Column(counts, tuple(map(len, rows))),
    }
    return t.Domain("portion", tuple("".join(map(str, row)) for row in rows), columns)
