"""When one kind of value may stand for another: a cell for a region, a suit for its cards."""

from __future__ import annotations

import re

from rulewright.compiler.check.language import bundles, headings, odds, places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.elements import each_of
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import History
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    Definition,
    Groups,
    Items,
    Keyed,
    Literal,
    Numbers,
    Phrase,
    Place,
    Range,
    Reduce,
    Scalar,
    Step,
    Value,
    Yield,
    constant_of,
    member,
    member_named,
    members,
    number,
)
from rulewright.core.operations import members_of
from rulewright.diagnostics.errors import RulesetError, Span, error
from rulewright.diagnostics.report import quoted


def loaded(value: Value) -> Value:
    """Reads a place that holds a single value."""
    if isinstance(value, Place) and not value.keys and not value.is_list:
        return places.read(value)
    return value


def type_of(value: Value) -> t.Type | None:
    """None for a shape, which is no single value."""
    return scalar.type if isinstance(scalar := loaded(value), Scalar) else None


def describe_value(value: Value) -> str:
    match loaded(value):
        case Scalar(type=kind):
            return t.describe(kind)
        case Place() as place if place.keys:
            key = place.keys[0]
            return f"kept for each {key.name if isinstance(key, t.Domain) else 'number'}"
        case Keyed(domain=domain):
            return f"given for each {domain.name}"
        case Items(counted=True):
            return "a number of cards"
        case Definition():
            return "a definition that needs its brackets"
    names = {
        Range: "a range of numbers",
        Groups: "several regions, to go through with `for`",
        Phrase: "text with formulas in it",
        Action: "a step",
        History: "a history",
        Numbers: "a set of numbers",
    }
    return names.get(type(value), "a list")


def mismatch(value: Value, wanted: str, span: Span, advice: str = "") -> RulesetError:
    message = f"{quoted(span)} is {describe_value(value)}, but {wanted} is needed here.{advice}"
    value, text = loaded(value), quoted(span)[1:-1]
    mended = None
    if isinstance(value, Keyed) or (isinstance(value, Place) and value.keys):
        message += " Say which, in square brackets."
        key = value.domain if isinstance(value, Keyed) else value.keys[0]
        mended = f"{text}[mover]" if getattr(key, "name", "") == "player" else None
    elif isinstance(value, Phrase) and wanted == "text":
        message += " Such text can be shown, but only plain words can be kept or compared."
    elif wanted in ("a cell", "a region") and describe_value(value) == "a direction":
        message += " The cells along a direction or route are `ray(start, along, cells)`."
    elif re.search(r"because of `-?\d+, *-?\d", describe_value(value)):
        message += (
            " A column with several numbers in a cell gives their range in its heading, as "
            "`sides (bundle of 0..6)`."
        )
    elif re.search(r"because of `\d+ [^\W\d]", describe_value(value)):
        message += " A column of amounts says so in its heading, as `cost (bundle of resource)`."
    elif wanted == "a cell" and describe_value(value) in ("a region", "a piece", "a kind"):
        mended = f"first({text})"
    elif isinstance(value, Scalar) and isinstance(value.type, t.Many | t.Series):
        asked = {t.describe(t.TRUTH): "any", t.describe(t.INT): "count"}.get(wanted)
        if asked == "count" and isinstance(value.type.domain.of, t.Int):
            message += " Ask for its `sum` or its `count`."
        else:
            mended = asked and f"{asked}({text})"
    return error(
        span, "type", message, span.replaced(mended) if mended and "…" not in text else None
    )


def expect(cx: Context, node: ast.Expr, kind: t.Type) -> Scalar:
    return converted(cx, cx.value(node, kind), kind, node.span)


def converted(cx: Context, value: Value, kind: t.Type, span: Span) -> Scalar:
    result = convert(cx, value, kind, span)
    if result is None:
        advice = headings.read_apart(cx.symbols, type_of(value), kind)
        if isinstance(kind, t.Many) and not advice:
            advice = headings.which_column(quoted(span)[1:-1], type_of(value), kind)
        if kind == t.Many(cx.symbols.players) and not advice:
            advice = _who_has(cx, value, quoted(span)[1:-1])
        raise mismatch(value, t.describe(kind), span, advice)
    return result


def _who_has(cx: Context, value: Value, word: str) -> str:
    """A team or a role stands for no players, if it is dealt to them in play."""
    kind, symbols = type_of(value), cx.symbols
    if not (isinstance(kind, t.One) or t.is_name(kind)):
        return ""
    for each in symbols.variables:
        fits = each.keys == (symbols.players,) and t.domain_of(each.type) is t.domain_of(kind)
        if fits and each.name in symbols.declared:
            single = isinstance(each.type, t.One) and each.length is None
            test = f"{each.name}[p] == {word}" if single else f"{word} in {each.name}[p]"
            return f" Say which players have it, as in `[p for p in players if {test}]`."
    return ""


def convert(cx: Context, value: Value, kind: t.Type, span: Span) -> Scalar | None:
    """The value as that type, keeping what is known of its range; None if it cannot be."""
    if key := t.bundled(kind):
        return _as_bundle(cx, value, key, span)
    if isinstance(kind, t.Many):
        return _as_set(cx, value, kind.domain, span)
    value = loaded(value)
    if isinstance(kind, t.Series) and isinstance(value, Items) and not value.items:
        return Literal(span, kind, 0)
    if isinstance(kind, t.One):
        if isinstance(value, Items) and len(value.items) == 1:
            value = natural(cx, value, span) or value
        value = _name_in(cx, value, kind.domain, span) or value
    if not isinstance(value, Scalar):
        return None
    match kind, value.type:
        case (t.One(domain), t.One(other)):
            if domain is other:
                return value
            if unit := sole_unit(cx, value):
                return convert(cx, unit, kind, span)
            return _as_piece(cx, value, domain, span) or _as_cell(cx, value, domain, span)
        case (t.One(domain), t.Nothing()):
            return member(span, domain, -1)
        case (t.One(domain), t.Many(other)) if domain is other and isinstance(value, Literal):
            bits = value.value
            first = (bits & -bits).bit_length() - 1
            alike = not bits or not bits & ~domain.named[domain.members[first]]
            if alike and bits & domain.separate and bits.bit_count() > 1:
                return Literal(span, t.One(domain, True, alike=True), first)
            return member(span, domain, first) if alike else None
        case (t.One(domain), t.Many(other, True)) if domain is other:
            return cx.op(span, t.One(domain), "first", value)
        case (t.Series(), t.Nothing()):
            return Literal(span, kind, 0)
        case (t.Series(), other_kind):
            return value if kind == other_kind else None
        case (t.Int(), t.Truth()):
            return cx.narrow(span, t.Int(0, 1), "as", value)
    return value if type(kind) is type(value.type) else None


def _name_in(cx: Context, value: Value, domain: t.Domain, span: Span) -> Scalar | None:
    """The member that a number or text is the name of, as `7` is of a cell on a track."""
    match value:
        case Scalar(type=t.Int(low, high)) if low == high:
            return member_named(span, domain, str(low))
        case Literal(type=t.Words()):
            return labelled(span, domain, cx.symbols.texts[value.value])
    return None


def labelled(span: Span, domain: t.Domain, words: str) -> Scalar | None:
    """The member with a name, or the separate copy that is shown as `wolf 2`."""
    if domain.separate and words not in domain.named and words in domain.labels:
        return member(span, domain, domain.labels.index(words))
    return member_named(span, domain, words)


def _as_piece(cx: Context, kind: Scalar, domain: t.Domain, span: Span) -> Scalar | None:
    """A kind that nobody owns is a piece by itself."""
    placed = cx.symbols.placed
    if not placed or domain is not placed.pieces or kind.type != t.One(placed.kinds, True):
        return None
    if not isinstance(kind, Literal) or not placed.neutral >> kind.value & 1:
        return None
    return member(span, domain, domain.size - placed.kinds.size + kind.value)


def sole_unit(cx: Context, kind: Scalar) -> Scalar | None:
    """A kind of which the game has just one unit is a name for that unit."""
    units = cx.symbols.units
    if not (units and isinstance(kind, Literal) and kind.type == t.One(units.kinds, True)):
        return None
    kinds = units.domain.columns["kind"].values
    alone = kinds.count(kind.value) == 1
    return member(kind.span, units.domain, kinds.index(kind.value)) if alone else None


def _as_cell(cx: Context, unit: Scalar, domain: t.Domain, span: Span) -> Scalar | None:
    """A unit stands for its cell."""
    units = cx.symbols.units
    if not (units and cx.symbols.is_cells(domain) and t.domain_of(unit.type) is units.domain):
        return None
    return cx.op(span, t.One(domain), "first", converted(cx, unit, t.Many(domain), span))


def _as_set(cx: Context, value: Value, domain: t.Domain, span: Span) -> Scalar | None:
    value, kind, card = loaded(value), t.Many(domain), t.Many(domain, domain.has_copies)
    match _name_in(cx, value, domain, span) or value:
        case Scalar(type=t.Nothing()):
            return Literal(span, card, 0)
        case Scalar(type=t.Many(other)) as scalar if other is domain:
            return scalar
        case Scalar(type=t.One(other, _, True)) as name if other is domain and domain.separate:
            each = enumerate(domain.members)
            sets = [domain.named[word] if domain.separate >> i & 1 else 1 << i for i, word in each]
            return cx.op(span, card, "lookup", [0, *sets], name, -1)
        case Scalar(type=t.Many(other)) as bundle if isinstance(other.of, t.Domain):
            return _as_set(cx, bundles.kinds_in(cx, bundle, span), domain, span)
        case Scalar(type=t.Series(other)) as series if isinstance(other.of or other, t.Domain):
            own = other.of or other
            assert isinstance(own, t.Domain)
            body = each_of(
                cx, series, span, lambda item: (Yield(span, cx.op(span, t.Many(own), "bit", item)),)
            )
            return _as_set(cx, Reduce(span, t.Many(own), "or", body or ()), domain, span)
        case Scalar(type=t.One(other)) as scalar if other is domain:
            return cx.op(span, card, "bit", scalar)
        case Range(_, Literal(value=low), Literal(value=high)) if high - low < domain.size:
            run = [domain.named.get(str(each), 0) for each in range(low, high + 1)]
            return members(span, domain, sum(run)) if run and all(run) else None
        case Scalar(type=t.One(other) | t.Many(other)) as scalar:
            return _standing_for(cx, scalar, other, domain, span)
        case Items(counted=True):
            return None
        case Items(items=items) | Keyed(values=items):
            parts = [_as_set(cx, item, domain, span) for item in items]
            return None if None in parts else cx.op(span, kind, "union", *parts)
        case Place(variable=variable) as place:
            if t.domain_of(variable.type) is domain:
                return cx.op(span, kind, "held", place)
            counts = isinstance(variable.type, t.Int | t.Truth) and not variable.length
            if counts and place.keys[-1:] == (domain,):
                return cx.op(span, kind, "keys in use", place)
    return None


def _as_bundle(cx: Context, value: Value, key: t.Key, span: Span) -> Scalar | None:
    """Whatever holds things or numbers, with its repeats."""
    value, kind, once = loaded(value), bundles.type_for(key, span), number(span, 1)
    if isinstance(key, t.Domain):
        value = _name_in(cx, value, key, span) or value
    total, parts = bundles.Total(cx, key, span), list[Scalar | None]()

    def add(part: Scalar | None) -> Block:
        parts.append(part)
        return total.add(part) if part else ()

    def add_count(thing: Scalar, count: Value) -> Block:
        counted = convert(cx, count, t.INT, span)
        return add(counted and bundles.amount(cx, thing, counted, key, span))

    steps: list[Step] = []
    match value:
        case Scalar() if value.type == kind:
            return value
        case Scalar(type=t.Nothing()):
            return Literal(span, kind, 0)
        case Scalar() if found := bundles.amount(cx, bundles.element(cx, value), once, key, span):
            return found
        case Items(items=items):
            steps += (step for item in items for step in add(_as_bundle(cx, item, key, span)))
        case Keyed(domain=domain, values=counts) if domain is key:
            for index, count in enumerate(counts):
                steps += add_count(member(span, domain, index), count)
        case Place() if value.keys == (key,) and not value.variable.length:
            place = places.pinned(cx, value, steps)
            steps += places.each_key(
                key, span, lambda each: add_count(each, places.at_key(cx, place, each, span))
            )
        case _:
            if isinstance(value, Scalar) and isinstance(key, t.Domain):
                own = t.domain_of(value.type) or key
                if key not in (own, own.of) and not own.of:  # it may stand for some rows
                    value = _as_set(cx, value, key, span) or value
            loop = each_of(cx, value, span, lambda item: add(_item_as_bundle(cx, item, key, span)))
            if loop is None:
                return None
            steps += loop
    return None if None in parts else total.after(tuple(steps))


def _item_as_bundle(cx: Context, item: Scalar, key: t.Key, span: Span) -> Scalar | None:
    if isinstance(item.type, t.Many):
        return _as_bundle(cx, item, key, span)
    return bundles.amount(cx, item, number(span, 1), key, span)


def _standing_for(
    cx: Context, value: Scalar, source: t.Domain, domain: t.Domain, span: Span
) -> Scalar | None:
    """Pieces stand for their cells, and a value in a table's column for the rows that have it."""
    placed = cx.symbols.placed
    if placed and cx.symbols.is_cells(domain) and source in (placed.kinds, placed.pieces):
        name = "cells of kind" if source is placed.kinds else "cells of piece"
        return cx.op(span, t.Many(domain), name, value, placed)
    units = cx.symbols.units
    if units and cx.symbols.is_cells(domain) and source in (units.domain, units.kinds):
        which = converted(cx, value, t.Many(units.domain), span)
        return cx.op(span, t.Many(domain), "cells of units", Place(span, units.cell), which)
    if units and units.owner and domain is units.domain and source is cx.symbols.players:
        whose = converted(cx, value, t.Many(source), span)
        return cx.op(span, t.Many(domain), "units on", Place(span, units.owner), whose)
    columns = [c for c in domain.columns.values() if t.domain_of(c.type) is source]
    if units and domain is units.domain and source in (units.kinds, cx.symbols.players):
        columns = [domain.columns["kind" if source is units.kinds else "owner"]]
    # Only for cards: a piece, which has an owner who may have a home, stands for its own cells.
    if not columns and domain is cx.symbols.cards and (middle := _go_between(source, domain)):
        between = _standing_for(cx, value, source, middle, span)
        return between and _standing_for(cx, between, middle, domain, span)
    if len(columns) != 1:
        return None
    rows, several = [0] * (source.size + 1), isinstance(columns[0].type, t.Many)
    for row, entry in enumerate(columns[0].values):
        for each in members_of(entry) if several else [entry]:
            rows[each] |= 1 << row
    return cx.op(span, t.Many(domain), "rows", value, rows[:-1])


def _go_between(source: t.Domain, domain: t.Domain) -> t.Domain | None:
    """A card names a town, and a town a shire; so a shire stands for some cards."""

    def named_by(table: t.Domain) -> list[t.Domain]:
        return [found for each in table.columns.values() if (found := t.domain_of(each.type))]

    ways = [middle for middle in named_by(domain) if source in named_by(middle)]
    return ways[0] if len(ways) == 1 and domain not in named_by(source) else None


def natural(cx: Context, value: Value, span: Span) -> Scalar | None:
    """The value as one scalar, when nothing says what is wanted: several things make a set."""
    value = loaded(value)
    domains: list[t.Key | None]
    match value:
        case Scalar():
            return value
        case Items(items=()):
            return Literal(span, t.NOTHING, -1)
        case Items(items=items) | Keyed(values=items):
            parts = [natural(cx, item, span) for item in items]
            domains = [t.domain_of(part.type) for part in parts if part]
            if key := _counted(cx, parts) or _faces(cx, value, parts):
                return _as_bundle(cx, value, key, span) if isinstance(value, Items) else None
        case Place() if not t.bundled(value.variable.type):
            domains = [t.domain_of(value.variable.type), *value.keys[-1:]]
        case _:
            return None
    for domain in dict.fromkeys([*domains, cx.symbols.board and cx.symbols.board.cells]):
        domain = getattr(domain, "of", None) or domain
        if isinstance(domain, t.Domain) and (found := _as_set(cx, value, domain, span)):
            return found
    return None


def _counted(cx: Context, parts: list[Scalar | None]) -> t.Key | None:
    """A list is a bundle if it holds one, or could repeat a thing of a kind that is counted."""
    if keys := [key for part in parts if (key := bundles.key_of(part))]:
        return bundles.common_key(keys)
    ones = [part for part in parts if part and isinstance(part.type, t.One)]
    known = {constant_of(part) for part in ones}
    if len(ones) < 2 or (None not in known and len(known) == len(ones)):
        return None
    kind = ones[0].type
    assert isinstance(kind, t.One)
    return kind.domain if bundles.is_counted(cx.symbols, kind.domain) else None


def _faces(cx: Context, value: Value, parts: list[Scalar | None]) -> t.Key | None:
    """A list is a bundle too if it could repeat a thing of a kind that is rolled."""
    kinds = {part and part.type for part in parts}
    domains = {kind.domain if isinstance(kind, t.One) else None for kind in kinds}
    if not isinstance(value, Items) or len(domains) > 1 or not (domain := domains.pop()):
        return None
    known = {constant_of(part) for part in parts if part}
    repeats = len(parts) > 1 and (None in known or len(known) < len(parts))
    return domain if repeats and bundles.is_die(cx.symbols, domain) else None


def single(cx: Context, value: Value, span: Span) -> Scalar:
    if found := natural(cx, value, span):
        odds.note_kept(cx.symbols, value, found)
        return found
    items = value.items if isinstance(value, Items) else ()
    advice = ""
    if items and all(isinstance(type_of(each), t.Int) for each in items):
        numbers = ", ".join(str(constant_of(each)) for each in items)
        listed = "..." if "None" in numbers or items[12:] else numbers
        advice = f" To keep numbers as one value, in no order, write `bundle([{listed}])`."
    raise mismatch(value, "a single value", span, advice)


def single_set(cx: Context, value: Scalar, span: Span) -> Scalar:
    """A member or set as a set. One piece, or one kind of piece, is the cells where it stands,
    and a bundle is the kinds that it holds."""
    assert isinstance(value.type, t.One | t.Many)
    if t.bundled(value.type):
        return bundles.kinds_in(cx, value, span)
    domain, placed = value.type.domain, cx.symbols.placed
    if placed and isinstance(value.type, t.One) and domain in (placed.kinds, placed.pieces):
        domain = cx.symbols.need_board(span).cells
    return converted(cx, value, t.Many(domain), span)
