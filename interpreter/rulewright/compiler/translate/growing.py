"""A board that grows. Its cells are slots, and the place and neighbours of each are in the state.

Filling a cell gives the lowest free slot to each neighbour that has none. A slot that is no longer
needed keeps its place, so that a piece can be lifted and then put down beside where it stood. Such
slots are swept up together when no other is free. Steps follow the stored neighbours, cell by cell.
"""

from __future__ import annotations

from itertools import product

from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Board, Variable
from rulewright.compiler.model.tiles import Growth, side_ways
from rulewright.compiler.translate.idioms import add, change, gather, gathered, is_real, once
from rulewright.compiler.translate.translator import RULES, Translator, rule
from rulewright.compiler.typed.nodes import Effect, Operation
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span


class Slots:
    def __init__(self, tr: Translator) -> None:
        board, growth = tr.declarations.board, tr.declarations.growth
        assert board and growth
        self.tr, self.board, self.width = tr, board, board.cells.size
        self.growth: Growth = growth
        self.cells, self.given = b.load(growth.cells.var), b.load(growth.given.var)
        self.ways, self.compass = side_ways(board.topology), list(board.topology.compass.values())
        self.sides, self.nowhere = len(self.ways), n.Const(0, self.width)

    def _link(self, cell: n.Expr, side: n.Expr) -> n.Expr:
        return add(b.op("mul", cell, n.Const(self.sides)), side)

    def _back(self, side: n.Expr) -> n.Expr:
        return b.lookup([(each + self.sides // 2) % self.sides for each in range(self.sides)], side)

    def beside(self, cell: n.Expr, side: n.Expr) -> n.Expr:
        return b.load(self.growth.beside.var, self._link(cell, side))

    def place(self, cell: n.Expr) -> tuple[n.Expr, n.Expr]:
        return b.load(self.growth.across.var, cell), b.load(self.growth.down.var, cell)

    def _moved(self, cell: n.Expr, way: n.Expr) -> list[n.Expr]:
        steps = zip(*self.compass, strict=True)
        return [add(at, b.lookup(by, way)) for at, by in zip(self.place(cell), steps, strict=True)]

    def in_use(self, cell: n.Expr) -> n.Expr:
        """The same cell, or none if it has left the board."""
        steps: list[n.Stmt] = []
        cell = b.keep(cell, steps)
        return b.do(tuple(steps), b.cond(b.op("has", self.cells, cell), cell, b.NONE))

    @once
    def find(self) -> n.Func:
        x, y, cell = n.Local("across"), n.Local("down"), n.Local("cell")
        same = b.all_of(b.op("eq", *pair) for pair in zip(self.place(cell), (x, y), strict=True))
        search = n.Each(cell, self.given, (n.If(same, (n.Return(cell),)),))
        return n.Func("cell at", (x, y), body=(search, n.Return(b.NONE)))

    @once
    def step(self) -> n.Func:
        """A diagonal step is two straight ones, unless both cells between have no slot."""
        cell, way, via = n.Local("cell"), n.Local("way"), n.Local("via")
        ways, body = range(len(self.compass)), list[n.Stmt]()

        def side(turn: int) -> n.Expr:
            turned = ((each + turn) % len(ways) for each in ways)
            return b.lookup([self.ways.index(w) if w in self.ways else 0 for w in turned], way)

        for turn in (-1, 1):
            onward = n.Return(self.in_use(self.beside(via, side(-turn))))
            body += n.Set(via, self.beside(cell, side(turn))), n.If(is_real(via), (onward,))
        body.append(n.Return(self.in_use(self.find(*self._moved(cell, way)))))
        diagonal = b.lookup([int(each not in self.ways) for each in ways], way)
        steps = (
            n.If(b.op("has", self.given, cell), (), (n.Return(b.NONE),)),
            *b.when(diagonal, tuple(body)),
            n.Return(self.in_use(self.beside(cell, side(0)))),
        )
        return n.Func("step", (cell, way), body=steps)

    @once
    def shift(self) -> n.Func:
        region, ways = n.Local("region", self.width), n.Local("ways", len(self.compass))
        cell, way, found = n.Local("cell"), n.Local("way"), n.Local("found", self.width)
        loop = n.Each(cell, region, (n.Each(way, ways, (gather(found, self.step(cell, way)),)),))
        body = n.Set(found, self.nowhere), loop, n.Return(found)
        return n.Func("shift", (region, ways), self.width, body)

    @once
    def fill(self) -> n.Func:
        """Breadth first: all that is reached by one or more steps, each landing in `through`."""
        edge, through, found = (n.Local(name, self.width) for name in ("edge", "through", "found"))
        start, ways = n.Local("start", self.width), n.Local("ways", len(self.compass))
        fresh = b.op("minus", b.op("and", self.shift(edge, ways), through), found)
        spread = n.Set(edge, fresh), n.If(b.some(edge), (gather(found, edge),), (n.Break(),))
        body = n.Set(found, self.nowhere), n.Set(edge, start), n.Loop(spread), n.Return(found)
        return n.Func("fill", (start, through, ways), self.width, body)

    def straight(self) -> n.Expr:
        return n.Const(sum(1 << way for way in self.ways), len(self.compass))

    def _afresh(self, variable: Variable, gone: n.Expr) -> n.Block:
        """Makes a variable of the ruleset's forget the slots that are swept up."""
        var, slot, cells = variable.var, n.Local("slot"), self.board.cells
        sizes = [*(key.size for key in variable.keys), variable.capacity]
        steps: list[n.Stmt] = []
        for (depth, key), each in product(enumerate(variable.keys), variable.vars):
            if key is cells:
                stride = each.size
                for size in sizes[: depth + 1]:
                    stride //= size
                cell = b.op("mod", b.op("div", slot, n.Const(stride)), n.Const(self.width))
                apart = b.op("mul", b.op("sub", n.Const(self.width - 1), cell), n.Const(stride))
                fresh = b.store(each, b.load(each, add(slot, apart)), slot)
                body = b.when(b.op("has", gone, cell), (fresh,))
                steps.append(n.Count(slot, b.ZERO, n.Const(each.size - 1), body))
        if isinstance(variable.type, t.One | t.Many) and variable.type.domain is cells:
            held = b.load(var, slot)
            if var.width:
                kept = b.op("minus", held, gone)
            else:
                kept = b.cond(b.op("has", gone, held), b.NONE, held)
            steps.append(n.Count(slot, b.ZERO, n.Const(var.size - 1), (b.store(var, kept, slot),)))
        return tuple(steps)

    @once
    def _sweep(self) -> n.Func:
        gone, var = n.Local("gone", self.width), self.growth.beside.var
        cell, side, other = n.Local("cell"), n.Local("side"), n.Local("other")
        unlink = (
            n.Set(other, self.beside(cell, side)),
            n.If(is_real(other), (b.store(var, b.NONE, self._link(other, self._back(side))),)),
            b.store(var, b.NONE, self._link(cell, side)),
        )
        own = (each for each in self.tr.declarations.variables if each.role != "board")
        body = (
            n.Set(gone, b.op("minus", self.given, self.cells)),
            n.Each(cell, gone, (n.Count(side, b.ZERO, n.Const(self.sides - 1), unlink),)),
            change(self.growth.given, "minus", gone),
            *(step for variable in own for step in self._afresh(variable, gone)),
        )
        return n.Func("sweep", body=body)

    @once
    def _give(self) -> n.Func:
        """Gives a slot to a place, and links it with those around it."""
        x, y, cell, side, other = map(n.Local, ("across", "down", "cell", "side", "other"))
        growth, free = self.growth, b.op("first", b.op("minus", b.full(self.width), self.given))
        far = n.Fault("out-of-range", "The board has wandered too far from its first cell.")
        link = (
            b.store(growth.beside.var, other, self._link(cell, side)),
            b.store(growth.beside.var, cell, self._link(other, self._back(side))),
        )
        look = n.Set(other, self.find(*self._moved(cell, b.lookup(self.ways, side))))
        body = (
            n.If(b.op("eq", free, n.Const(self.width - 1)), (n.Eval(self._sweep()),)),
            n.Set(cell, free),
            *(
                b.store(var, b.checked(at, var.low, var.high, far), cell)
                for var, at in ((growth.across.var, x), (growth.down.var, y))
            ),
            n.Count(side, b.ZERO, n.Const(self.sides - 1), (look, n.If(is_real(other), link))),
            change(growth.given, "or", cell),
            n.Return(cell),
        )
        return n.Func("give a slot", (x, y), body=body)

    @once
    def _settle(self) -> n.Func:
        """Makes the board the filled cells and their neighbours."""
        now, new, old = (n.Local(name, self.width) for name in ("filled", "new", "old"))
        cell, side, other, growth = n.Local("cell"), n.Local("side"), n.Local("other"), self.growth
        given = n.Set(other, self._give(*self._moved(cell, b.lookup(self.ways, side))))
        # Neighbours that have a slot are all kept first, or a sweep could take them.
        keep = (change(growth.cells, "or", self.beside(cell, side)),)
        widen = b.when(
            is_real(self.beside(cell, side)), (), (given, change(growth.cells, "or", other))
        )
        alone = b.bit(b.op("first", old), self.width)  # so that there is somewhere to begin again
        body = (
            n.Set(old, b.load(growth.filled.var)),
            n.Set(new, b.op("minus", now, old)),
            n.If(b.op("eq", old, now), (n.Return(b.ZERO),)),
            n.If(
                b.all_of([b.some(old), b.negate(b.some(b.op("minus", old, now)))]),
                (change(growth.cells, "or", new),),
                (n.Set(new, now), b.store(growth.cells.var, b.cond(b.some(now), now, alone))),
            ),
            *(
                n.Each(cell, new, (n.Count(side, b.ZERO, n.Const(self.sides - 1), steps),))
                for steps in (keep, widen)
            ),
            b.store(growth.filled.var, now),
        )
        return n.Func("settle", (now,), body=body)

    def settled(self, span: Span | None) -> n.Block:
        """Follows a step that may have filled cells, or, with no `span`, only emptied them."""
        placed, tiling = self.tr.declarations.placed, self.tr.declarations.tiling
        parts = [placed.occupied()] if placed else []
        parts += [b.load(tiling.tiled.var)] if tiling else []
        steps, most = list[n.Stmt](), self.board.topology.grows
        now = b.keep(b.union(parts, self.width), steps)
        if span:
            absent = n.Fault("bad-index", "This cell is not on the board yet.", span)
            full = f"The board `grows` to {most} filled cells, and this would make {{}}."
            steps.append(n.If(b.some(b.op("minus", now, self.given)), (n.Fail(absent),)))
            steps.append(
                n.Eval(b.checked(b.op("count", now), 0, most, n.Fault("out-of-range", full, span)))
            )
        return (*steps, n.Eval(self._settle(now)))


@rule("filling")
def _filling(tr: Translator, node: Effect, *operands: object) -> n.Block:
    """Stands for any step that puts down or takes up pieces."""
    steps: n.Block = RULES[node.name].translate(tr, node, *operands)
    return (*steps, *Slots(tr).settled(node.span))


def _as_set(ways: n.Expr, board: Board) -> n.Expr:
    return ways if ways.width else b.bit(ways, board.directions.size)


@rule("grown adjacent")
def _adjacent(tr: Translator, node: Operation, board: Board, region: n.Expr) -> n.Expr:
    return Slots(tr).shift(region, Slots(tr).straight())


@rule("grown shift")
def _shift(tr: Translator, node: Operation, board: Board, start: n.Expr, ways: n.Expr) -> n.Expr:
    return Slots(tr).shift(start, _as_set(ways, board))


@rule("grown ray")
def _ray(
    tr: Translator, node: Operation, board: Board, start: n.Expr, through: n.Expr, ways: n.Expr
) -> n.Expr:
    steps, way, found = list[n.Stmt](), n.Local("way"), n.Local("found", start.width)
    start, through = b.keep(start, steps), b.keep(through, steps)
    run = gather(found, Slots(tr).fill(start, through, _as_set(way, board)))
    steps += n.Set(found, n.Const(0, found.width)), n.Each(way, _as_set(ways, board), (run,))
    return b.do(tuple(steps), found)


@rule("grown flood")
def _flood(
    tr: Translator, node: Operation, board: Board, start: n.Expr, through: n.Expr, ways: int | None
) -> n.Expr:
    steps, slots = list[n.Stmt](), Slots(tr)
    start, through = b.keep(start, steps), b.keep(through, steps)
    along = slots.straight() if ways is None else n.Const(ways, board.directions.size)
    reached = b.op("or", b.op("and", start, through), slots.fill(start, through, along))
    return b.do(tuple(steps), reached)


@rule("grown next")
def _next(
    tr: Translator, node: Operation, board: Board, cell: n.Expr, way: n.Expr, times: n.Expr
) -> n.Expr:
    here, steps = n.Local("here"), list[n.Stmt]()
    steps.append(n.Set(here, cell))
    step = n.Set(here, Slots(tr).step(here, b.keep(way, steps)))
    body = step, n.If(is_real(here), (), (n.Break(),))
    return b.do((*steps, n.Count(n.Local("step"), b.ONE, times, body)), here)


@rule("grown offset")
def _offset(
    tr: Translator, node: Operation, board: Board, region: n.Expr, across: int, down: int
) -> n.Expr:
    slots = Slots(tr)

    def landing(cell: n.Expr) -> n.Expr:
        x, y = slots.place(cell)
        return slots.in_use(slots.find(add(x, across), add(y, down)))

    return gathered(b.op("and", region, slots.given), slots.width, landing)


@rule("grown row", "grown column")
def _line(tr: Translator, node: Operation, number: n.Expr) -> n.Expr:
    slots, steps = Slots(tr), list[n.Stmt]()
    number = b.keep(number, steps)

    def on_it(cell: n.Expr) -> n.Expr:
        x, y = slots.place(cell)
        at = b.op("sub", b.ZERO, y) if node.name == "grown row" else x
        return b.cond(b.op("eq", at, number), cell, b.NONE)

    return b.do(tuple(steps), gathered(slots.cells, slots.width, on_it))


@rule("grown cell at")
def _cell_at(tr: Translator, node: Operation, column: n.Expr, row: n.Expr) -> n.Expr:
    down = b.op("sub", b.ZERO, b.op("max", row, n.Const(-n.HIGHEST)))
    return Slots(tr).in_use(Slots(tr).find(column, down))
