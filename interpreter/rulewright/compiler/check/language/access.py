"""`thing.part` and `things[which]`."""

from __future__ import annotations

from rulewright.compiler.check.board.names import numbered
from rulewright.compiler.check.language import amounts, bundles, outlines, places
from rulewright.compiler.check.language.alternatives import select
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    loaded,
    mismatch,
    natural,
    sole_unit,
)
from rulewright.compiler.check.language.copies import copies_of
from rulewright.compiler.check.language.elements import series_item, series_length
from rulewright.compiler.check.symbols import member_symbol
from rulewright.compiler.model import types as t
from rulewright.compiler.model.board import Kind
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.index import Symbol
from rulewright.compiler.typed.nodes import (
    For,
    Items,
    Keyed,
    Literal,
    Local,
    Place,
    Reduce,
    Scalar,
    Step,
    Value,
    Yield,
    effect,
    member,
    number,
    use,
    when,
)
from rulewright.core.nodes import Fault
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import nearest, quoted, unknown

_LAYERS: dict[str, Kind] = {
    "cells": "cell",
    "edges": "edge",
    "vertices": "vertex",
    "block": "block",
}


def attribute(cx: Context, node: ast.Attribute) -> Value:
    symbols, name, at = cx.symbols, node.name.name, node.subject.span
    placed = symbols.placed
    if side := outlines.named_part(cx, node):
        return side
    subject, domain = _subject(cx, node)
    if whole := symbols.set_parts.get((domain, name)):
        return whole(cx, converted(cx, subject, t.Many(domain), at), node.span)
    if symbols.is_cells(domain) and name in _LAYERS and name not in domain.columns:
        return _layer(cx, subject, name, node.name.span)
    subject = places.sure(cx, converted(cx, subject, t.One(domain), at), at)
    if part := symbols.parts.get((domain, name if name in domain.columns else name.casefold())):
        return part(cx, subject, node.span)
    alike = next((each for each in domain.columns if each.casefold() == name.casefold()), None)
    known = [*domain.columns, "number"]
    if name in known:
        if alike and name not in domain.columns:
            message = f"`.number` counts the rows from 1. The table's own column is `.{alike}`."
            mended = node.name.span.replaced(alike)
            symbols.notes.warn(node.name.span, "ambiguous-name", message, mended)
        return _column(cx, node, subject, domain, name)
    if placed and domain is symbols.players:
        known += placed.kinds.members
        if name in known:
            symbols.mention(node.name.span, member_symbol(placed.kinds, name), uses=True)
            kind = member(node.name.span, placed.kinds, placed.kinds.members.index(name))
            return cx.op(node.span, t.One(placed.pieces, True), "piece", placed, subject, kind)
    if placed and symbols.is_cells(domain):
        parts = {"owner": symbols.players, "kind": placed.kinds, "piece": placed.pieces}
        known += parts
        if name in parts:
            return cx.op(node.span, t.One(parts[name]), "standing on", placed, subject, name)
    known += [word for kind, word in (*symbols.parts, *symbols.set_parts) if kind is domain]
    if alike:
        return _column(cx, node, subject, domain, alike)
    if name == "letter" and (letters := _letters(cx, domain)):
        return cx.narrow(node.span, t.WORDS, "lookup", list(map(symbols.text, letters)), subject)
    if (domain, name.casefold()) in symbols.code:
        message = f"`{name}` holds steps or formulas, so it needs its brackets."
        raise error(node.name.span, "arguments", message, node.name.span.replaced(f"{name}()"))
    if isinstance(kept := symbols.declared.get(name), Place | Keyed):
        mended = f"{name}[{quoted(at)[1:-1]}]"
        message = f"`{name}` is looked up with square brackets, as in `{mended}`."
        if domain in (kept.keys[:1] if isinstance(kept, Place) else [kept.domain]):
            raise error(node.name.span, "unknown-name", message, node.span.replaced(mended))
    if placed and domain is symbols.players and not nearest(name, domain.columns):
        raise unknown(node.name.span, "unknown-name", "piece", name, placed.kinds.members)
    raise unknown(node.name.span, "unknown-name", f"part of {t.article(domain.name)}", name, known)


def _subject(cx: Context, node: ast.Attribute) -> tuple[Scalar, t.Domain]:
    symbols, name, at = cx.symbols, node.name.name, node.subject.span
    placed = symbols.placed
    hint = t.One(symbols.players) if placed and name in placed.kinds.named else None
    value = cx.value(node.subject, hint)
    subject = natural(cx, value, at)
    if isinstance(node.subject, ast.String):
        named = (convert(cx, value, t.One(domain), at) for domain in symbols.domains)
        subject = next(filter(None, named), subject)
    if subject is None or not isinstance(subject.type, t.One | t.Many) or subject.type.domain.of:
        raise mismatch(value, f"something that has `.{name}`", at)
    domain = subject.type.domain
    if name in ("cell", "owner") and (unit := sole_unit(cx, subject)) and symbols.units:
        return unit, symbols.units.domain
    if placed and symbols.board and domain in (placed.kinds, placed.pieces):
        cells = symbols.board.cells
        worked_out = (cells, name) in (*symbols.parts, *symbols.set_parts)
        if name not in domain.columns and (worked_out or name in (*_LAYERS, *cells.columns)):
            return converted(cx, subject, t.Many(cells), at), cells
    return subject, domain


def _column(cx: Context, node: ast.Attribute, row: Scalar, domain: t.Domain, name: str) -> Scalar:
    column = domain.columns.get(name) or t.Column(t.INT, _numbers(cx, domain))
    value = cx.narrow(node.span, column.type, "lookup", list(column.values), row)
    cx.symbols.mention(node.name.span, Symbol(name, "column", column.span), value)
    return value


def _numbers(cx: Context, domain: t.Domain) -> tuple[int, ...]:
    """A cell's number is the one in its name; anything else is numbered in order, from 1."""
    if cx.symbols.is_cells(domain):
        return tuple((numbered(name) or ("", 0))[1] for name in domain.members)
    return tuple(range(1, domain.size + 1))


def _letters(cx: Context, domain: t.Domain) -> list[str]:
    """A cell's are those before the number in its name. A kind of piece has one capital."""
    symbols = cx.symbols
    if symbols.is_cells(domain):
        return [(numbered(name) or (name, 0))[0] for name in domain.members]
    if symbols.placed and domain is symbols.placed.kinds:
        pieces = symbols.document.sections.section("pieces")
        return [(pieces.section(k).word("letter") or k)[0].upper() for k in domain.members]
    return []


def _layer(cx: Context, subject: Scalar, name: str, span: Span) -> Scalar:
    board = cx.symbols.need_board(span)
    if not board.topology.of_kind(_LAYERS[name]):
        raise error(span, "unknown-name", f"This board has no {name.rstrip('s')}s.")
    region = converted(cx, subject, t.Many(board.cells), span)
    reached = cx.op(span, region.type, "touching", board, region, _LAYERS[name])
    if name == "block" and isinstance(subject.type, t.One):
        return cx.narrow(span, t.One(board.cells), "first", reached)
    return reached


def index(cx: Context, node: ast.Index, expected: t.Type | None) -> Value:
    at, folder = node.index.span, cx.symbols.folder
    subject = cx.value(node.subject, expected if isinstance(node.subject, ast.Items) else None)
    if isinstance(subject, Place) and subject.keys:
        return _keyed_place(cx, subject, cx.value(node.index, t.key_type(subject.keys[0])), at)
    if isinstance(subject, Keyed):
        return keyed_value(cx, subject, cx.value(node.index, t.One(subject.domain)), at)
    if key := bundles.key_of(bundle := loaded(subject)):
        assert isinstance(bundle, Scalar)
        which = cx.value(node.index, t.key_type(key))
        most = limits.BUNDLE * (1 if convert(cx, which, t.key_type(key), at) else key.size)
        return cx.narrow(node.span, t.Int(0, most), "count", amounts.those(cx, bundle, which, at))
    which = cx.value(node.index, t.INT)
    if not amounts.is_number(which) and (copies := _copies_held(cx, subject, which, node)):
        return copies
    position, steps = converted(cx, which, t.INT, at), list[Step]()
    match loaded(subject):
        case Scalar(type=t.Series()) as series:
            series, name = cx.keep(series, steps), quoted(node.subject.span)
            position = position_within(cx, series_length(cx, series), name, position, steps, at)
            return cx.after(steps, series_item(cx, series, position))
        case Items(items=items) if items:
            position = places.bounded(
                cx, position, t.Int(1, len(items)), "bad-index", quoted(at), at
            )
            return select(cx, items, cx.op(at, t.INT, "sub", position, number(at, 1)), node.span)
        case Place() as place:
            place = places.pinned(cx, place, steps)
            item = places.item_at(place, list_position(cx, place, position, steps, at))
            return cx.after(steps, item)
        case Scalar(type=t.Many(domain)) as things:
            nth = cx.op(node.span, t.One(domain), "nth", things, position)
            return folder.narrowed(folder.evaluated(nth))
    raise mismatch(subject, "something with several entries", node.subject.span)


def _copies_held(cx: Context, subject: Value, which: Value, node: ast.Index) -> Scalar | None:
    """`hand[joker]`: how many of a card, a rank or a suit."""
    if (deck := cx.symbols.cards) is None:
        return None
    kind, span = t.Many(deck), node.span
    held = convert(cx, subject, kind, node.subject.span)
    sought = copies_of(cx, which) or convert(cx, which, kind, node.index.span)
    if not (held and sought):
        return None
    return cx.narrow(span, t.Int(0, deck.size), "count", cx.op(span, kind, "and", held, sought))


def list_position(
    cx: Context, place: Place, position: Scalar, steps: list[Step], at: Span
) -> Scalar:
    name = f"`{place.variable.name}`"
    return position_within(cx, places.length_of(place), name, position, steps, at)


def position_within(
    cx: Context, length: Scalar, name: str, position: Scalar, steps: list[Step], at: Span
) -> Scalar:
    """A position counted from 1 as one counted from 0; fails if the list has none such."""
    position, one = cx.keep(position, steps), number(at, 1)
    inside = cx.test(at, "between", position, one, length)
    message = f"{name} has nothing at position {quoted(at)} here."
    steps += when(inside, (), (effect(at, "fail", Fault("bad-index", message, at)),))
    return cx.op(at, t.INT, "sub", position, one)


def keyed_value(cx: Context, keyed: Keyed, which: Value, at: Span) -> Value:
    run, kind = keyed.domain.numbers, t.One(keyed.domain)
    if run and keyed.missing and not convert(cx, which, kind, at):
        # Numbers outside the run fall on a missing value at either end.
        index = converted(cx, which, t.INT, at)
        for name, end in (("max", run.low - 1), ("min", run.high + 1), ("sub", run.low - 1)):
            index = cx.op(at, t.INT, name, index, number(at, end))
        return select(cx, (keyed.missing, *keyed.values, keyed.missing), index, at)
    key = places.sure(cx, converted(cx, which, kind, at), at)
    return (
        keyed.values[key.value] if isinstance(key, Literal) else select(cx, keyed.values, key, at)
    )


def note_key(cx: Context, place: Place, which: Value, at: Span) -> None:
    """Warns of a variable for each card that is used both by a card's name and by a copy."""
    which, keys = loaded(which), cx.symbols.card_keys.setdefault(place.variable, {})
    if isinstance(which, Scalar) and t.is_card(which.type) and place.keys[0] is cx.symbols.cards:
        if t.is_name(which.type):
            keys.setdefault("name", at)
        elif not isinstance(which, Literal):
            keys.setdefault("copy", at)
    if len(keys) == 2:
        message = (
            f"`{place.variable.name}` has a value for each copy of a card, and a name means only "
            "the first copy. To mean them all, use `for c in NAME`, or give the value a column."
        )
        cx.symbols.notes.warn(keys["name"], "copies", message)


def _keyed_place(cx: Context, place: Place, which: Value, at: Span) -> Value:
    """A variable at one key, or the total of a count over a set of keys."""
    key = place.keys[0]
    note_key(cx, place, which, at)
    if one := convert(cx, which, t.key_type(key), at):
        return places.at_key(cx, place, one, at)
    countable = len(place.keys) == 1 and isinstance(place.variable.type, t.Int | t.Truth)
    if isinstance(key, t.Domain) and countable and not place.variable.length:
        several = convert(cx, which, t.Many(key), at)
        if several:
            each, steps = Local("each", t.key_type(key)), list[Step]()
            part = places.at_key(cx, places.pinned(cx, place, steps), use(at, each), at)
            loop = For(at, each, several, (Yield(at, converted(cx, part, t.INT, at)),))
            return Reduce(at, t.INT, "sum", (*steps, loop))
    raise mismatch(which, t.describe(t.key_type(key)), at)
