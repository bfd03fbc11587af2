"""Pieces that are limited in number, and those that lie under others.

The top of a stack is an ordinary piece. The buried ones are in one list, sorted by cell and then
from the bottom up, so equal positions are equal states. Burying is an insertion into that list.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Placed, Stacks
from rulewright.compiler.translate import pieces, series
from rulewright.compiler.translate.idioms import add, change
from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.typed.nodes import Effect, Operation
from rulewright.core import build as b
from rulewright.core import nodes as n

_FULL = n.Fault("full-list", "More pieces are stacked than their `copies` allow.")
_LOW = n.Fault("bad-index", "This piece cannot stand on another, since it has no `stacks: true`.")


def _function(name: str, count: int, body: Callable[..., n.Block]) -> n.Func:
    params = tuple(n.Local(f"input {each}") for each in range(count))
    return n.Func(name, params, 0, body(*params))


def _run(func: n.Func, *args: n.Expr) -> n.Stmt:
    return n.Eval(b.call(func, *args))


class _Code:
    """The functions that all rules share."""

    def __init__(self, placed: Placed) -> None:
        assert placed.stock
        self.placed, self.stock = placed, placed.stock

    @property
    def stacks(self) -> Stacks:
        assert self.placed.stacks
        return self.placed.stacks

    def size(self) -> n.Expr:
        assert self.stacks.cells.length
        return b.load(self.stacks.cells.length)

    def covers(self, cell: n.Expr) -> n.Expr:
        stacks = self.placed.stacks
        return b.op("has", b.load(stacks.covered.var), cell) if stacks else b.FALSE

    def one(self, cell: n.Expr) -> n.Expr:
        return b.bit(cell, self.placed.width)

    def _resized(self, amount: int) -> n.Block:
        lengths = (self.stacks.pieces.length, self.stacks.cells.length)
        return tuple(b.store(var, add(b.load(var), amount)) for var in lengths if var)

    def _copied(self, source: n.Expr, target: n.Expr) -> n.Block:
        lists = (self.stacks.pieces.var, self.stacks.cells.var)
        return tuple(b.store(var, b.load(var, source), target) for var in lists)

    def climbs(self, piece: n.Expr) -> n.Block:
        kinds = self.placed.pieces.columns["kind"].values
        able = b.lookup([self.stacks.climbers >> kind & 1 for kind in kinds], piece)
        return b.when(able, (), (n.Fail(_LOW),))

    @cached_property
    def top(self) -> n.Func:
        return _function("top", 1, lambda c: (n.Return(pieces.standing(self.placed, c, "piece")),))

    @cached_property
    def start(self) -> n.Func:
        """(cell): how many buried pieces lie on earlier cells."""

        def body(cell: n.Local) -> n.Block:
            at = n.Local("at")
            reached = b.op("le", cell, b.load(self.stacks.cells.var, at))
            search = n.Count(at, b.ZERO, add(self.size(), -1), b.when(reached, (n.Return(at),)))
            return search, n.Return(self.size())

        return _function("stack start", 1, body)

    def end(self, cell: n.Expr) -> n.Expr:
        return b.call(self.start, add(cell, 1))

    @cached_property
    def height(self) -> n.Func:
        def body(cell: n.Local) -> n.Block:
            top = n.Return(b.op("has", self.placed.occupied(), cell))
            if not self.placed.stacks:
                return (top,)
            buried = b.op("sub", self.end(cell), b.call(self.start, cell))
            return *b.when(self.covers(cell), (n.Return(add(buried, 1)),)), top

        return _function("height", 1, body)

    @cached_property
    def drop(self) -> n.Func:
        """(piece, cell): puts it on top."""

        def body(piece: n.Local, cell: n.Local) -> n.Block:
            under, at, stacks = n.Local("under"), n.Local("at"), self.stacks
            placed = b.cond(at, b.op("le", b.load(stacks.cells.var, add(at, -1)), cell), b.TRUE)
            up = (*self._copied(add(at, -1), at), n.Set(at, add(at, -1)))
            bury = (
                *self.climbs(piece),
                n.Set(at, b.checked(self.size(), 0, stacks.pieces.capacity - 1, _FULL)),
                n.Loop((*b.when(placed, (n.Break(),)), *up)),
                b.store(stacks.pieces.var, under, at),
                b.store(stacks.cells.var, cell, at),
                *self._resized(1),
                change(stacks.covered, "or", cell),
            )
            return (
                n.Set(under, b.call(self.top, cell)),
                *b.when(b.op("le", b.ZERO, under), bury),
                *pieces.put(self.placed, piece, self.one(cell)),
            )

        return _function("drop", 2, body)

    @cached_property
    def dig(self) -> n.Func:
        """(cell, depth): takes out the piece that lies so far under the top, and gives it."""

        def body(cell: n.Local, depth: n.Local) -> n.Block:
            place, at, piece, stacks = n.Local("place"), n.Local("at"), n.Local("it"), self.stacks
            bare = b.op("eq", b.call(self.start, cell), self.end(cell))
            return (
                n.Set(place, b.op("sub", self.end(cell), depth)),
                n.Set(piece, b.load(stacks.pieces.var, place)),
                *self._resized(-1),
                n.Count(at, place, add(self.size(), -1), self._copied(add(at, 1), at)),
                *(b.store(each.var, b.NONE, self.size()) for each in (stacks.pieces, stacks.cells)),
                *b.when(bare, (change(stacks.covered, "minus", cell),)),
                n.Return(piece),
            )

        return _function("dig", 2, body)

    @cached_property
    def lift(self) -> n.Func:
        """(cell): takes the top piece off, and gives it."""

        def body(cell: n.Local) -> n.Block:
            piece, off = n.Local("piece"), pieces.removed(self.placed, self.one(cell))
            if self.placed.stacks:
                under = n.Local("under")
                risen = pieces.put(self.placed, under, self.one(cell))
                dug = n.Set(under, b.call(self.dig, cell, b.ONE))
                off = b.when(self.covers(cell), (dug, *risen), off)
            return n.Set(piece, b.call(self.top, cell)), *off, n.Return(piece)

        return _function("lift", 1, body)

    @cached_property
    def count(self) -> n.Func:
        """(piece, change): notes that so many more of it are out of the reserve."""

        def body(piece: n.Local, change: n.Local) -> n.Block:
            stock, used, source = self.stock, n.Local("used"), n.Local("source")
            most = b.lookup(stock.copies, source)
            names, failures = self.placed.pieces.members, list[n.Stmt]()
            for each in sorted({each for each in stock.sources if each >= 0}):
                message = f"No {names[each]} is left in the reserve. Ask `spare(...)` first."
                fail = n.Fail(n.Fault("out-of-range", message))
                failures += b.when(b.op("eq", source, n.Const(each)), (fail,))
            noted = (
                n.Set(used, b.op("add", b.load(stock.used.var, source), change)),
                *b.when(b.op("lt", most, used), tuple(failures)),
                b.store(stock.used.var, used, source),
            )
            found = n.Set(source, b.lookup((-1, *stock.sources), piece, -1))
            return found, *b.when(b.op("le", b.ZERO, source), noted)

        return _function("count piece", 2, body)


def _code(tr: Translator, placed: Placed) -> _Code:
    return tr.shared(placed, lambda: _Code(placed))


@rule("put counted piece")
def _put(tr: Translator, node: Effect, placed: Placed, piece: n.Expr, region: n.Expr) -> n.Block:
    code, cell, steps = _code(tr, placed), n.Local("cell"), list[n.Stmt]()
    piece, region = b.keep(piece, steps), b.keep(region, steps)
    steps.append(n.Each(cell, region, (_run(code.count, b.call(code.top, cell), b.NONE),)))
    if placed.stacks:
        high = b.some(b.op("and", region, b.load(placed.stacks.covered.var)))
        steps += b.when(high, code.climbs(piece))
    return (
        *steps,
        _run(code.count, piece, b.op("count", region)),
        *pieces.put(placed, piece, region),
    )


@rule("remove counted")
def _remove(tr: Translator, node: Effect, placed: Placed, region: n.Expr) -> n.Block:
    code, cell = _code(tr, placed), n.Local("cell")
    return (n.Each(cell, region, (_run(code.count, b.call(code.lift, cell), b.NONE),)),)


@rule("destroy")
def _destroy(tr: Translator, node: Effect, placed: Placed, region: n.Expr) -> n.Block:
    cell = n.Local("cell")
    return (n.Each(cell, region, (_run(_code(tr, placed).lift, cell),)),)


@rule("clear counted")
def _clear(tr: Translator, node: Effect, placed: Placed) -> n.Block:
    at, steps = n.Local("at"), list(pieces.removed(placed, b.full(placed.width)))
    for var in (var for variable in placed.variables for var in variable.vars):
        blank = b.store(var, n.Const(var.initial, var.width), at)
        steps.append(n.Count(at, b.ZERO, n.Const(var.size - 1), (blank,)))
    return tuple(steps)


@rule("stack")
def _stack(tr: Translator, node: Effect, placed: Placed, piece: n.Expr, region: n.Expr) -> n.Block:
    code, cell, steps = _code(tr, placed), n.Local("cell"), list[n.Stmt]()
    piece = b.keep(piece, steps)
    each = _run(code.count, piece, b.ONE), _run(code.drop, piece, cell)
    return *steps, n.Each(cell, region, each)


@rule("remove at", "destroy at", "stack at")
def _at_level(
    tr: Translator, node: Effect, placed: Placed, cell: n.Expr, level: n.Expr, *new: n.Expr
) -> n.Block:
    """A new piece goes on top, and then those that belong above it are brought up in order."""
    code, steps = _code(tr, placed), list[n.Stmt]()
    cell, level, *added = (b.keep(each, steps) for each in (cell, level, *new))
    for piece in added:
        steps += _run(code.count, piece, b.ONE), _run(code.drop, piece, cell)
    height = b.keep(b.call(code.height, cell), steps)
    fault = n.Fault("bad-index", "This stack has no such level. The lowest is 1.", node.span)
    there = b.all_of((b.op("le", b.ONE, level), b.op("le", level, height)))
    steps += b.when(there, (), (n.Fail(fault),))
    depth = b.keep(b.op("sub", height, level), steps)
    if added:
        raised = _run(code.drop, b.call(code.dig, cell, depth), cell)
        return *steps, n.Count(n.Local("raised"), b.ONE, depth, (raised,))
    taken = b.cond(depth, b.call(code.dig, cell, depth), b.call(code.lift, cell))
    return *steps, _run(code.count, taken, b.NONE) if node.name == "remove at" else n.Eval(taken)


@rule("carry")
def _carry(
    tr: Translator, node: Effect, placed: Placed, source: n.Expr, target: n.Expr, count: n.Expr
) -> n.Block:
    """The lowest of them goes first, so they keep their order."""
    code, moved, steps = _code(tr, placed), n.Local("moved"), list[n.Stmt]()
    source, target, count = (b.keep(each, steps) for each in (source, target, count))
    fault = n.Fault("bad-index", "This stack has fewer pieces than are to be carried.", node.span)
    steps += b.when(b.op("lt", b.call(code.height, source), count), (n.Fail(fault),))
    depth = b.op("sub", count, moved)
    piece = b.cond(depth, b.call(code.dig, source, depth), b.call(code.lift, source))
    loop = n.Count(moved, b.ONE, count, (_run(code.drop, piece, target),))
    return *steps, *b.when(b.op("ne", source, target), (loop,))


@rule("height")
def _height(tr: Translator, node: Operation, placed: Placed, cell: n.Expr) -> n.Expr:
    return b.call(_code(tr, placed).height, cell)


@rule("stack on")
def _stack_on(tr: Translator, node: Operation, placed: Placed, cell: n.Expr) -> n.Expr:
    kind, code, steps = node.type, _code(tr, placed), list[n.Stmt]()
    assert isinstance(kind, t.Series)
    cell, found, at = b.keep(cell, steps), n.Local("stack", t.width_of(kind)), n.Local("at")
    top, last = b.keep(b.call(code.top, cell), steps), add(code.end(cell), -1)

    def more(piece: n.Expr) -> n.Block:
        return (n.Set(found, series.appended(tr, node, kind, found, piece)),)

    steps.append(n.Set(found, n.Const(0, found.width)))
    buried = more(b.load(code.stacks.pieces.var, at))
    steps.append(n.Count(at, b.call(code.start, cell), last, buried))
    return b.do((*steps, *b.when(b.op("le", b.ZERO, top), more(top))), found)
