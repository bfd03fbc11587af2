"""Tiles that cover several cells.

A form is a list of steps from its first cell. So the cells that it covers are that cell shifted by
each step, and all the places where it fits are the overlap of the free cells shifted back by each:
a few operations on the whole board, however many places there are.
"""

from __future__ import annotations

from functools import cached_property

from rulewright.compiler.model.board import as_sets
from rulewright.compiler.model.components import Board
from rulewright.compiler.model.shapes import Form, Shapes
from rulewright.compiler.translate.idioms import change, gather
from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.typed.nodes import Effect, Operation
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.operations import members_of


class _Tables:
    """Forms are numbered, and the first is the empty one of a card that is no tile."""

    def __init__(self, shapes: Shapes, board: Board) -> None:
        self.shapes, self.topology, self.width = shapes, board.topology, board.cells.size
        every = [form for forms in shapes.forms for form in forms or [()] * shapes.turns]
        self.forms = {form: number for number, form in enumerate(dict.fromkeys([(), *every]))}
        self.numbers = [self.forms[form] for form in every]
        steps = dict.fromkeys([(0, 0), *(step for form in self.forms for step in form)])
        self.links = {s: n.Link(as_sets(self.topology.lattice.offset(*s))) for s in steps}

    def number(self, card: n.Expr, turn: n.Expr) -> n.Expr:
        row = b.op("mul", card, n.Const(self.shapes.turns))
        return b.lookup(self.numbers, b.op("add", row, turn))

    def _covered(self, form: Form, cell: int) -> int:
        covered = sum({self.links[step].targets[cell] for step in form})
        return covered if covered.bit_count() == len(form) else 0

    @cached_property
    def whole(self) -> dict[Form, int]:
        """The cells from which each form is all on the board, and does not wrap onto itself."""
        cells = list(members_of(self.topology.of_kind("cell")))
        return {f: sum(1 << cell for cell in cells if self._covered(f, cell)) for f in self.forms}

    @cached_property
    def distinct(self) -> list[int]:
        """The same by card and turn. On a board that wraps, two turns or two cells may give one
        region, and then only the first is kept."""
        lattice, found = self.topology.lattice, dict[tuple[Form, ...], list[int]]()
        for forms in dict.fromkeys(self.shapes.forms):
            found[forms] = [self.whole[form] for form in forms] or [0] * self.shapes.turns
            first: dict[int, tuple[Form, int]] = {}
            for turn, form in enumerate(forms if lattice.across or lattice.down else ()):
                for cell in members_of(self.whole[form]):
                    if first.setdefault(self._covered(form, cell), (form, cell)) != (form, cell):
                        found[forms][turn] ^= 1 << cell
        return [cells for forms in self.shapes.forms for cells in found[forms]]

    def folded(self, name: str, links: list[n.Link]) -> n.Func:
        """(form, region): joins by `and` or `or` the shifts of a region by a form's steps."""
        form, region = n.Local("form"), n.Local("region", self.width)
        found, at = n.Local("found", self.width), n.Local("step")
        place = {step: number for number, step in enumerate(self.links)}
        steps, firsts, lasts = [0], [], []
        for each in self.forms:
            firsts.append(len(steps))
            steps += (place[step] for step in each[1:])
            lasts.append(len(steps) - 1)
        joined = n.Set(found, b.op(name, found, b.shift(links, b.lookup(steps, at), region)))
        loop = n.Count(at, b.lookup(firsts, form), b.lookup(lasts, form), (joined,))
        body = n.Set(found, region), loop, n.Return(found)
        return n.Func("shape", (form, region), self.width, body)

    @cached_property
    def spread(self) -> n.Func:
        return self.folded("or", list(self.links.values()))

    @cached_property
    def fitted(self) -> n.Func:
        return self.folded("and", [link.backwards for link in self.links.values()])


def _tables(tr: Translator, shapes: Shapes, board: Board) -> _Tables:
    return tr.shared(shapes, lambda: _Tables(shapes, board))


@rule("shape covers", pure=True)
def _covers(
    tr: Translator, node: Operation, shapes: Shapes, board: Board, *given: n.Expr
) -> n.Expr:
    tables, steps = _tables(tr, shapes, board), list[n.Stmt]()
    card, cell, turn = (b.keep(each, steps) for each in given)
    form = b.keep(tables.number(card, turn), steps)
    whole = b.lookup(list(tables.whole.values()), form, 0, tables.width)
    first = b.op("and", b.bit(cell, tables.width), whole)
    return b.do(tuple(steps), b.call(tables.spread, form, first))


@rule("shape places", pure=True)
def _places(
    tr: Translator, node: Operation, shapes: Shapes, board: Board, *given: n.Expr
) -> n.Expr:
    tables, steps = _tables(tr, shapes, board), list[n.Stmt]()
    card, turn, within = (b.keep(each, steps) for each in given)
    row = b.op("add", b.op("mul", card, n.Const(shapes.turns)), turn)
    fitting = b.call(tables.fitted, tables.number(card, turn), within)
    distinct = b.lookup(tables.distinct, row, 0, tables.width)
    return b.do(tuple(steps), b.op("and", fitting, distinct))


def taken_up(shapes: Shapes, cards: n.Expr) -> n.Block:
    """Takes any of a set of cards off the board. The set is a local."""
    cell, tiled = n.Local("cell"), shapes.tiled.var
    cleared = (
        *(b.store(each.var, b.NONE, cell) for each in (shapes.card, shapes.origin)),
        change(shapes.tiled, "minus", cell),
    )
    each = b.when(b.op("has", cards, b.load(shapes.card.var, cell)), cleared)
    body = n.Each(cell, b.load(tiled), each), change(shapes.laid, "minus", cards)
    return b.when(b.some(b.op("and", cards, b.load(shapes.laid.var))), body)


@rule("lay shape")
def _lay(tr: Translator, node: Effect, shapes: Shapes, card: n.Expr, region: n.Expr) -> n.Block:
    cell, under, steps = n.Local("cell"), n.Local("under", shapes.laid.var.width), list[n.Stmt]()
    card, region = b.keep(card, steps), b.keep(region, steps)
    noted = gather(under, b.load(shapes.card.var, cell))
    written = (
        b.store(shapes.card.var, card, cell),
        b.store(shapes.origin.var, b.op("first", region), cell),
    )
    return (
        *(*steps, n.Set(under, n.Const(0, under.width)), n.Each(cell, region, (noted,))),
        *(*taken_up(shapes, under), n.Each(cell, region, written)),
        *(
            change(shapes.tiled, "or", region),
            change(shapes.laid, "or", card),
        ),
    )
