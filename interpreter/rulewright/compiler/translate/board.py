"""Steps across the board, as links between sites."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_

from rulewright.compiler.model.board import Kind, as_sets
from rulewright.compiler.model.components import Board
from rulewright.compiler.translate.idioms import gathered
from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.typed.nodes import Operation
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.operations import members_of

_FEW_STEPS = 8  # so many lookups in a row fold into one


def _along(tr: Translator, board: Board, directions: int) -> n.Link:
    """One step in any of a set of directions."""

    def link() -> n.Link:
        chosen = [board.topology.directions[way].sets for way in members_of(directions)]
        sites = range(board.cells.size)
        return n.Link(tuple(reduce(or_, (each[site] for each in chosen), 0) for site in sites))

    return tr.shared(("along", directions), link)


def _adjacency(tr: Translator, board: Board) -> n.Link:
    return tr.shared("adjacent", lambda: n.Link(board.topology.adjacent))


@rule("adjacent", pure=True)
def _adjacent(tr: Translator, node: Operation, board: Board, region: n.Expr) -> n.Expr:
    return b.shift([_adjacency(tr, board)], b.ZERO, region)


@rule("follow", pure=True)
def _follow(tr: Translator, node: Operation, targets: tuple[int, ...], start: n.Expr) -> n.Expr:
    """All that a region leads to, given the set that each site leads to."""
    return b.shift([tr.shared(("follow", targets), lambda: n.Link(targets))], b.ZERO, start)


@rule("touching", pure=True)
def _touching(tr: Translator, node: Operation, board: Board, region: n.Expr, kind: Kind) -> n.Expr:
    link = tr.shared(("touching", kind), lambda: n.Link(board.topology.incident(kind)))
    return b.shift([link], b.ZERO, region)


@rule("offset", pure=True)
def _offset(
    tr: Translator, node: Operation, board: Board, region: n.Expr, across: int, down: int
) -> n.Expr:
    offset = board.topology.lattice.offset
    link = tr.shared(("offset", across, down), lambda: n.Link(as_sets(offset(across, down))))
    return b.shift([link], b.ZERO, region)


@rule("flood", pure=True)
def _flood(
    tr: Translator, node: Operation, board: Board, start: n.Expr, through: n.Expr, ways: int | None
) -> n.Expr:
    steps: list[n.Stmt] = []
    start, through = b.keep(start, steps), b.keep(through, steps)
    link = _adjacency(tr, board) if ways is None else _along(tr, board, ways)
    reached = b.op("or", b.op("and", start, through), b.fill([link], b.ZERO, start, through))
    return b.do(tuple(steps), reached)


@rule("next", pure=True)
def _next(
    tr: Translator, node: Operation, board: Board, cell: n.Expr, way: n.Expr, times: n.Expr
) -> n.Expr:
    steps, ways = list[n.Stmt](), board.topology.directions

    def step(here: n.Expr) -> n.Expr:
        if isinstance(way, n.Const):
            return b.lookup((-1, *ways[way.value].first), here, -1)
        table = tr.shared("steps", lambda: tuple(s for each in ways for s in (-1, *each.first)))
        row = b.op("mul", way, n.Const(board.cells.size + 1))
        return b.lookup(table, b.op("add", row, here), -1)

    if isinstance(times, n.Const) and 0 <= times.value <= _FEW_STEPS:
        if times.value > 1:
            way = b.keep(way, steps)
        for _ in range(times.value):
            cell = step(cell)
        return b.do(tuple(steps), cell)
    here, way = n.Local("here"), b.keep(way, steps)
    body = (n.Set(here, step(here)), n.If(b.op("lt", here, b.ZERO), (n.Break(),)))
    return b.do((*steps, n.Set(here, cell), n.Count(n.Local("step"), b.ONE, times, body)), here)


@rule("shift", pure=True)
def _shift(tr: Translator, node: Operation, board: Board, start: n.Expr, ways: n.Expr) -> n.Expr:
    return _spread(tr, board, ways, lambda links, which: b.shift(links, which, start), True)


@rule("ray", pure=True)
def _ray(
    tr: Translator, node: Operation, board: Board, start: n.Expr, through: n.Expr, ways: n.Expr
) -> n.Expr:
    steps: list[n.Stmt] = []
    start, through = b.keep(start, steps), b.keep(through, steps)
    code = _spread(tr, board, ways, lambda links, i: b.fill(links, i, start, through), False)
    return b.do(tuple(steps), code)


def _spread(
    tr: Translator,
    board: Board,
    ways: n.Expr,
    spread: Callable[[list[n.Link], n.Expr], n.Expr],
    together: bool,
) -> n.Expr:
    """Spreads along a direction or a set of them, which are merged into one link if `together`."""

    def links(sets: Sequence[int]) -> list[n.Link]:
        return [_along(tr, board, each) for each in sets]

    if isinstance(ways, n.Const):
        bits = ways.value if ways.width else 1 << ways.value
        sets = [bits] if together else [1 << each for each in members_of(bits)]
        return b.union((spread([link], b.ZERO) for link in links(sets)), board.cells.size)
    if isinstance(ways, n.Lookup) and (together if ways.width else min(ways.table) >= 0):
        sets = list(ways.table) if ways.width else [1 << each for each in ways.table]
        return spread(links(sets), b.op("sub", ways.index, n.Const(ways.base)))
    every = links([1 << each for each in range(board.directions.size)])
    if not ways.width:
        return spread(every, ways)
    return gathered(ways, board.cells.size, lambda way: spread(every, way))
