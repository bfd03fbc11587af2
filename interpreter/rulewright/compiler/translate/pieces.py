"""Pieces that stand one to a cell."""

from __future__ import annotations

from rulewright.compiler.model.components import Placed
from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.translate.values import image
from rulewright.compiler.typed.nodes import Effect, Operation
from rulewright.core import build as b
from rulewright.core import nodes as n


def _parts(placed: Placed, piece: n.Expr, steps: list[n.Stmt]) -> tuple[n.Expr, n.Expr, bool]:
    """A piece's owner and kind, and whether it surely has an owner."""
    piece = piece if isinstance(piece, n.Lookup) else b.keep(piece, steps)
    owner, kind = (b.lookup(placed.pieces.columns[c].values, piece) for c in ("owner", "kind"))
    owners = [owner.value] if isinstance(owner, n.Const) else getattr(owner, "table", [0])
    return owner, kind, min(owners) >= 0


@rule("occupied")
def _occupied(tr: Translator, node: Operation, placed: Placed) -> n.Expr:
    return placed.occupied()


@rule("owned")
def _owned(tr: Translator, node: Operation, placed: Placed, who: n.Expr) -> n.Expr:
    if not who.width:
        return b.load(placed.by_owner, who)
    if isinstance(who, n.Lookup) and all(bits.bit_count() == 1 for bits in who.table):
        return b.load(placed.by_owner, b.op("first", who))
    steps, nothing = list[n.Stmt](), n.Const(0, placed.width)
    who, each = b.keep(who, steps), map(n.Const, range(who.width))
    parts = [b.cond(b.op("has", who, p), b.load(placed.by_owner, p), nothing) for p in each]
    return b.do(tuple(steps), b.union(parts, placed.width))


@rule("cells of kind")
def _cells_of_kind(tr: Translator, node: Operation, kind: n.Expr, placed: Placed) -> n.Expr:
    return image(node, kind, placed.of_kind)


@rule("cells of piece")
def _cells_of_piece(tr: Translator, node: Operation, pieces: n.Expr, placed: Placed) -> n.Expr:
    def cells_of(piece: n.Expr) -> n.Expr:
        steps: list[n.Stmt] = []
        owner, kind, owned = _parts(placed, piece, steps)
        cells = b.load(placed.by_owner, owner)
        if not owned:
            cells = b.cond(b.op("le", b.ZERO, owner), cells, b.full(placed.width))
        if placed.by_kind:
            cells = b.op("and", cells, placed.of_kind(kind))
        return b.do(tuple(steps), cells)

    return image(node, pieces, cells_of)


@rule("piece", pure=True)
def _piece(tr: Translator, node: Operation, placed: Placed, owner: n.Expr, kind: n.Expr) -> n.Expr:
    return _piece_of(placed, owner, kind)


def _piece_of(placed: Placed, owner: n.Expr, kind: n.Expr) -> n.Expr:
    """A kind that nobody owns ignores the owner."""
    kinds, players = placed.kinds.size, placed.by_owner.size
    table = [
        (players if placed.neutral >> k & 1 else o) * kinds + k
        for o in range(players)
        for k in range(kinds)
    ]
    if isinstance(kind, n.Const):
        return b.lookup(table[kind.value :: kinds], owner)
    return b.lookup(table, b.op("add", b.op("mul", owner, n.Const(kinds)), kind))


@rule("standing on")
def _standing_on(
    tr: Translator, node: Operation, placed: Placed, cell: n.Expr, what: str
) -> n.Expr:
    return standing(placed, cell, what)


def standing(placed: Placed, cell: n.Expr, what: str) -> n.Expr:
    steps: list[n.Stmt] = []
    cell = b.keep(cell, steps)

    def holder(regions: list[n.Expr]) -> n.Expr:
        code: n.Expr = b.NONE
        for index, region in reversed(list(enumerate(regions))):
            code = b.cond(b.op("has", region, cell), n.Const(index), code)
        return code

    owner = holder([b.load(placed.by_owner, n.Const(p)) for p in range(placed.by_owner.size)])
    kind = holder([placed.of_kind(n.Const(k)) for k in range(placed.kinds.size)])
    if what != "piece":
        return b.do(tuple(steps), owner if what == "owner" else kind)
    kind = b.keep(kind, steps)
    piece = _piece_of(placed, b.op("max", owner, b.ZERO), kind)
    return b.do(tuple(steps), b.cond(b.op("lt", kind, b.ZERO), b.NONE, piece))


@rule("remove")
def _remove(tr: Translator, node: Effect, placed: Placed, region: n.Expr) -> n.Block:
    return removed(placed, region)


def removed(placed: Placed, region: n.Expr) -> n.Block:
    steps: list[n.Stmt] = []
    region = b.keep(region, steps)
    slots = [(var, n.Const(index)) for var in placed.vars for index in range(var.size)]
    return (*steps, *(b.store(var, b.op("minus", b.load(var, i), region), i) for var, i in slots))


@rule("put piece")
def _put(tr: Translator, node: Effect, placed: Placed, piece: n.Expr, region: n.Expr) -> n.Block:
    return put(placed, piece, region)


def put(placed: Placed, piece: n.Expr, region: n.Expr) -> n.Block:
    steps: list[n.Stmt] = []
    owner, kind, owned = _parts(placed, piece, steps)
    owner, kind, region = (b.keep(code, steps) for code in (owner, kind, region))
    steps += removed(placed, region)
    add = b.store(placed.by_owner, b.op("or", b.load(placed.by_owner, owner), region), owner)
    steps += b.when(b.TRUE if owned else b.op("le", b.ZERO, owner), (add,))
    if placed.by_kind:
        steps.append(b.store(placed.by_kind, b.op("or", placed.of_kind(kind), region), kind))
    return tuple(steps)
