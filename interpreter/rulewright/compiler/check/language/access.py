"""`thing.part` and `things[which]`."""

from rulewright.compiler.board.geometry import Kind, numbered
from rulewright.compiler.check import types as t
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.alternatives import select
from rulewright.compiler.check.language.context import Context, quoted
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    loaded,
    mismatch,
    natural,
)
from rulewright.compiler.check.language.folding import folded
from rulewright.compiler.check.language.operators import arithmetic
from rulewright.compiler.check.values import Items, Keyed, Place, Scalar, Value, typed
from rulewright.compiler.check.world import Placed
from rulewright.compiler.syntax import ast
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import nearest, unknown

_LAYERS: dict[str, Kind] = {
    "cells": "cell",
    "edges": "edge",
    "vertices": "vertex",
    "block": "block",
}


def attribute(cx: Context, node: ast.Attribute) -> Value:
    world, name, at = cx.world, node.name.name, node.subject.span
    placed = world.placed
    hint = t.One(world.players) if placed and name in placed.kinds.named else None
    value = cx.value(node.subject, hint)
    subject = natural(cx, value, at)
    if isinstance(node.subject, ast.String):
        named = (convert(cx, value, t.One(domain), at) for domain in world.domains)
        subject = next(filter(None, named), subject)
    if subject is None or not isinstance(subject.type, t.One | t.Many):
        raise mismatch(value, f"something that has `.{name}`", at)
    domain = subject.type.domain
    if placed and world.board and domain in (placed.kinds, placed.pieces):
        cells = world.board.cells
        if name not in domain.columns and name in (*_LAYERS, *cells.columns):
            subject, domain = converted(cx, subject, t.Many(cells), at), cells
    if world.is_cells(domain) and name in _LAYERS and name not in domain.columns:
        return _layer(cx, subject, name, node.name.span)
    subject = converted(cx, subject, t.One(domain), at)
    known = [*domain.columns, "number"]
    if name in known:
        if name not in domain.columns and (other := _in_any_case(domain, name)):
            message = f"`.number` counts the rows from 1. The table's own column is `.{other}`."
            world.notes.warn(
                node.name.span, "ambiguous-name", message, node.name.span.replaced(other)
            )
        return _read(domain.columns.get(name) or t.Column(t.INT, _numbers(cx, domain)), subject, at)
    if placed and domain is world.players:
        known += placed.kinds.members
        if name in known:
            world.used.add(name)
            return piece_of(
                placed, places.sure(subject, at), n.Const(placed.kinds.members.index(name))
            )
    if placed and world.is_cells(domain):
        known += ["owner", "kind", "piece"]
        if name in known:
            return standing_on(cx, placed, places.sure(subject, at), name)
    if other := _in_any_case(domain, name):
        return _read(domain.columns[other], subject, at)
    if isinstance(kept := world.declared.get(name), Place | Keyed):
        mended = f"{name}[{quoted(at)[1:-1]}]"
        message = f"`{name}` is looked up with square brackets, as in `{mended}`."
        if domain in (kept.keys[:1] if isinstance(kept, Place) else [kept.domain]):
            raise error(node.name.span, "unknown-name", message, node.span.replaced(mended))
    if placed and domain is world.players and not nearest(name, domain.columns):
        raise unknown(node.name.span, "unknown-name", "piece", name, placed.kinds.members)
    raise unknown(node.name.span, "unknown-name", f"part of {t.article(domain.name)}", name, known)


def _in_any_case(domain: t.Domain, name: str) -> str | None:
    return next((each for each in domain.columns if each.casefold() == name.casefold()), None)


def _read(column: t.Column, row: Scalar, at: Span) -> Scalar:
    code = b.lookup(column.values, places.sure(row, at), 0, t.width_of(column.type))
    return typed(column.type, code)


def _numbers(cx: Context, domain: t.Domain) -> tuple[int, ...]:
    """A cell's number is the one in its name; anything else is numbered in order, from 1."""
    if cx.world.is_cells(domain):
        return tuple((numbered(name) or ("", 0))[1] for name in domain.members)
    return tuple(range(1, domain.size + 1))


def _layer(cx: Context, subject: Scalar, name: str, span: Span) -> Scalar:
    board = cx.world.need_board(span)
    if name not in board.links:
        if not board.geometry.of_kind(_LAYERS[name]):
            raise error(span, "unknown-name", f"This board has no {name.rstrip('s')}s.")
        board.links[name] = n.Link(board.geometry.touching(_LAYERS[name]))
    region = converted(cx, subject, t.Many(board.cells), span)
    reached = b.shift([board.links[name]], b.ZERO, region.code)
    if name == "block" and isinstance(subject.type, t.One):
        return typed(t.One(board.cells), b.op("first", reached))
    return Scalar(region.type, reached)


def piece_of(placed: Placed, owner: n.Expr, kind: n.Expr) -> Scalar:
    """The piece of a kind for an owner. A kind that nobody owns ignores the owner."""
    kinds, players = placed.kinds.size, placed.by_owner.size
    table = [
        (players if placed.neutral >> k & 1 else o) * kinds + k
        for o in range(players)
        for k in range(kinds)
    ]
    if isinstance(kind, n.Const):
        code = b.lookup(table[kind.value :: kinds], owner)
    else:
        code = b.lookup(table, b.op("add", b.op("mul", owner, n.Const(kinds)), kind))
    return Scalar(t.One(placed.pieces, True), code)


def standing_on(cx: Context, placed: Placed, cell: n.Expr, what: str) -> Scalar:
    steps: list[n.Stmt] = []
    cell = b.keep(cell, steps)

    def holder(regions: list[n.Expr]) -> n.Expr:
        code: n.Expr = b.NONE
        for index, region in reversed(list(enumerate(regions))):
            code = b.cond(b.op("has", region, cell), n.Const(index), code)
        return code

    players = cx.world.players
    owner = holder([b.load(placed.by_owner, n.Const(p)) for p in range(players.size)])
    kind = holder([placed.of_kind(n.Const(k)) for k in range(placed.kinds.size)])
    if what != "piece":
        code, domain = (owner, players) if what == "owner" else (kind, placed.kinds)
        return Scalar(t.One(domain), b.do(tuple(steps), code))
    kind = b.keep(kind, steps)
    piece = piece_of(placed, b.op("max", owner, b.ZERO), kind).code
    code = b.cond(b.op("lt", kind, b.ZERO), b.NONE, piece)
    return Scalar(t.One(placed.pieces), b.do(tuple(steps), code))


def index(cx: Context, node: ast.Index, expected: t.Type | None) -> Value:
    subject, at = (
        cx.value(node.subject, expected if isinstance(node.subject, ast.Items) else None),
        node.index.span,
    )
    if isinstance(subject, Place) and subject.keys:
        which = cx.value(node.index, places.key_type(subject.keys[0]))
        return keyed_place(cx, subject, which, at)
    if isinstance(subject, Keyed):
        return keyed_value(cx, subject, cx.value(node.index, t.One(subject.domain)), at)
    position = converted(cx, cx.value(node.index, t.INT), t.INT, at)
    match loaded(subject):
        case Items(items) if items:
            code = places.bounded(position, t.Int(1, len(items)), "bad-index", quoted(at), at)
            return select(cx, items, b.op("sub", code, b.ONE), node.span)
        case Place() as place:
            steps: list[n.Stmt] = []
            place = places.pinned(place, steps)
            item = places.item_at(place, list_position(place, position, steps, at))
            return Scalar(item.type, b.do(tuple(steps), item.code))
        case Scalar(t.Many(domain), code):
            return typed(t.One(domain), folded(cx.world, _nth(code, position.code, at)))
    raise mismatch(subject, "something with several entries", node.subject.span)


def list_position(place: Place, position: Scalar, steps: list[n.Stmt], at: Span) -> n.Expr:
    """A position counted from 1 as one counted from 0; fails if the list has none such."""
    code = b.keep(position.code, steps)
    inside = b.all_of([b.op("le", b.ONE, code), b.op("le", code, places.length_of(place))])
    message = f"`{place.variable.name}` has nothing at position {quoted(at)} here."
    steps += b.when(inside, (), (n.Fail(n.Fault("bad-index", message, at)),))
    return b.op("sub", code, b.ONE)


def _nth(members: n.Expr, position: n.Expr, at: Span) -> n.Expr:
    each, left, found = n.Local("each"), n.Local("left"), n.Local("found")
    body = (
        n.If(b.op("eq", left, b.ONE), (n.Set(found, each), n.Break())),
        n.Set(left, b.op("sub", b.op("max", left, b.ZERO), b.ONE)),
    )
    return b.do((n.Set(left, position), n.Set(found, b.NONE), n.Each(each, members, body)), found)


def keyed_value(cx: Context, keyed: Keyed, which: Value, at: Span) -> Value:
    run, kind = keyed.domain.numbers, t.One(keyed.domain)
    if run and keyed.missing and not convert(cx, which, kind, at):
        # Numbers outside the run fall on a missing value at either end.
        number = converted(cx, which, t.INT, at).code
        clamped = b.op("min", b.op("max", number, n.Const(run.low - 1)), n.Const(run.high + 1))
        index = b.op("sub", clamped, n.Const(run.low - 1))
        return select(cx, (keyed.missing, *keyed.values, keyed.missing), index, at)
    code = places.sure(converted(cx, which, kind, at), at)
    if isinstance(code, n.Const):
        return keyed.values[code.value]
    return select(cx, keyed.values, code, at)


def keyed_place(cx: Context, place: Place, which: Value, at: Span) -> Value:
    """A variable at one key, or the total of a count over a set of keys."""
    key = place.keys[0]
    if one := convert(cx, which, places.key_type(key), at):
        return places.narrowed(place, one, at)
    countable = len(place.keys) == 1 and isinstance(place.variable.type, t.Int | t.Truth)
    if isinstance(key, t.Domain) and countable and not place.variable.length:
        several = convert(cx, which, t.Many(key), at)
        if several:
            each, total, steps = n.Local("each"), n.Local("total"), list[n.Stmt]()
            part = places.narrowed(places.pinned(place, steps), Scalar(t.One(key, True), each), at)
            added = arithmetic("add", Scalar(t.INT, total), converted(cx, part, t.INT, at), at)
            loop = n.Each(each, several.code, (n.Set(total, added.code),))
            return Scalar(t.INT, b.do((*steps, n.Set(total, b.ZERO), loop), total))
    raise mismatch(which, t.describe(places.key_type(key)), at)
