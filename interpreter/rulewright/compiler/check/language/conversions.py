"""When one kind of value may stand for another: a cell for a region, a suit for its cards."""

from collections.abc import Callable

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context, quoted
from rulewright.compiler.check.values import (
    Action,
    Definition,
    History,
    Items,
    Keyed,
    Numbers,
    Phrase,
    Place,
    Range,
    Scalar,
    Value,
    member,
    member_named,
    members,
    typed,
)
from rulewright.compiler.check.world import Placed
from rulewright.compiler.syntax import ast
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.operations import members_of
from rulewright.diagnostics.errors import RulesetError, Span, error


def loaded(value: Value) -> Value:
    """Reads a place that holds a single value."""
    if isinstance(value, Place) and not value.keys and not value.is_list:
        return places.read(value)
    return value


def describe_value(value: Value) -> str:
    match loaded(value):
        case Scalar(kind):
            return t.describe(kind)
        case Place() as place if place.keys:
            key = place.keys[0]
            return f"kept for each {key.name if isinstance(key, t.Domain) else 'number'}"
        case Keyed(domain):
            return f"given for each {domain.name}"
        case Definition():
            return "a definition that needs its brackets"
    names = {
        Range: "a range of numbers",
        Phrase: "text",
        Action: "a step",
        History: "a history",
        Numbers: "a set of numbers",
    }
    return names.get(type(value), "a list")


def mismatch(value: Value, wanted: str, span: Span) -> RulesetError:
    message = f"{quoted(span)} is {describe_value(value)}, but {wanted} is needed here."
    value, text = loaded(value), quoted(span)[1:-1]
    mended = None
    if isinstance(value, Keyed) or (isinstance(value, Place) and value.keys):
        message += " Say which, in square brackets."
        key = value.domain if isinstance(value, Keyed) else value.keys[0]
        mended = f"{text}[mover]" if getattr(key, "name", "") == "player" else None
    elif wanted in ("a cell", "a region") and describe_value(value) == "a direction":
        message += " The cells along a direction or route are `ray(start, along, cells)`."
    elif wanted == "a cell" and describe_value(value) in ("a region", "a piece", "a kind"):
        mended = f"first({text})"
    elif isinstance(value, Scalar) and isinstance(value.type, t.Many):
        asked = {t.describe(t.TRUTH): "any", t.describe(t.INT): "count"}.get(wanted)
        mended = asked and f"{asked}({text})"
    return error(
        span, "type", message, span.replaced(mended) if mended and "…" not in text else None
    )


def expect(cx: Context, node: ast.Expr, kind: t.Type) -> Scalar:
    return converted(cx, cx.value(node, kind), kind, node.span)


def converted(cx: Context, value: Value, kind: t.Type, span: Span) -> Scalar:
    result = convert(cx, value, kind, span)
    if result is None:
        raise mismatch(value, t.describe(kind), span)
    return result


def convert(cx: Context, value: Value, kind: t.Type, span: Span) -> Scalar | None:
    """The value as that type, keeping what is known of its range; None if it cannot be."""
    value = loaded(value)
    if isinstance(value, Scalar) and (name := _name_in(cx, value, kind)):
        value = name
    if isinstance(kind, t.Many):
        code = _as_set(cx, value, kind.domain, span)
        alike = isinstance(value, Scalar) and _is_card_of(value.type, kind.domain)
        return Scalar(t.Many(kind.domain, alike), code) if code else None
    if isinstance(value, Items) and isinstance(kind, t.One) and len(value.items) == 1:
        value = natural(cx, value, span) or value
    if not isinstance(value, Scalar):
        return None
    match kind, value.type:
        case (t.One(domain), t.One(other)):
            return value if domain is other else _as_piece(cx, value, domain, span)
        case (t.One(domain), t.Nothing()):
            return member(domain, -1)
        case (t.One(domain), t.Many(other)) if domain is other and isinstance(value.code, n.Const):
            bits = value.code.value
            first = (bits & -bits).bit_length() - 1
            alike = not bits or not bits & ~domain.named[domain.members[first]]
            return member(domain, first) if alike else None
        case (t.One(domain), t.Many(other, True)) if domain is other:
            return Scalar(t.One(domain), b.op("first", value.code))
        case (t.Int(), t.Truth()):
            return typed(t.Int(0, 1), value.code)
    return value if type(kind) is type(value.type) else None


def _is_card_of(kind: t.Type, domain: t.Domain) -> bool:
    if kind == t.NOTHING:
        return domain.has_copies
    return t.is_card(kind) and getattr(kind, "domain", None) is domain


def _name_in(cx: Context, value: Scalar, kind: t.Type) -> Scalar | None:
    """The member that a number or text is the name of, as `7` is of a cell on a track."""
    match kind, value:
        case (t.One(domain) | t.Many(domain), Scalar(t.Int(low, high))) if low == high:
            return member_named(domain, str(low))
        case (t.One(domain) | t.Many(domain), Scalar(t.Words(), n.Const(text))):
            return member_named(domain, cx.world.texts[text])
    return None


def _as_piece(cx: Context, kind: Scalar, domain: t.Domain, span: Span) -> Scalar | None:
    """A kind that nobody owns is a piece by itself."""
    placed = cx.world.placed
    if not placed or domain is not placed.pieces or kind.type != t.One(placed.kinds, True):
        return None
    if not isinstance(kind.code, n.Const) or not placed.neutral >> kind.code.value & 1:
        return None
    return member(domain, domain.size - placed.kinds.size + kind.code.value)


def _as_set(cx: Context, value: Value, domain: t.Domain, span: Span) -> n.Expr | None:
    match loaded(value):
        case Scalar(t.Nothing()):
            return n.Const(0, domain.size)
        case Scalar(t.Many(other), code) if other is domain:
            return code
        case Scalar(t.One(other), code) if other is domain:
            return b.bit(code, domain.size)
        case Scalar(t.Int() | t.Words()) as scalar:
            named = _name_in(cx, scalar, t.Many(domain))
            return _as_set(cx, named, domain, span) if named else None
        case Range(Scalar(_, n.Const(low)), Scalar(_, n.Const(high))) if high - low < domain.size:
            run = [domain.named.get(str(number), 0) for number in range(low, high + 1)]
            return n.Const(sum(run), domain.size) if run and all(run) else None
        case Scalar(t.One() | t.Many()) as scalar:
            return _standing_for(cx, scalar, domain)
        case Items(items) | Keyed(_, items):
            parts = [_as_set(cx, item, domain, span) for item in items]
            return None if None in parts else b.union(filter(None, parts), domain.size)
        case Place() as place:
            return _gathered(cx, place, domain, span)
    return None


def _standing_for(cx: Context, value: Scalar, domain: t.Domain) -> n.Expr | None:
    """Pieces stand for their cells, and a value in a table's column for the rows that have it."""
    assert isinstance(value.type, t.One | t.Many)
    source, placed, steps = value.type.domain, cx.world.placed, list[n.Stmt]()
    columns = [c for c in domain.columns.values() if getattr(c.type, "domain", None) is source]
    image: Callable[[n.Expr], n.Expr]
    if placed and cx.world.is_cells(domain) and source in (placed.kinds, placed.pieces):
        image = placed.of_kind if source is placed.kinds else lambda p: _cells_of(placed, p)
    elif len(columns) == 1:
        rows, several = [0] * (source.size + 1), isinstance(columns[0].type, t.Many)
        for row, entry in enumerate(columns[0].values):
            for value_ in members_of(entry) if several else [entry]:
                rows[value_] |= 1 << row

        def image(entry: n.Expr) -> n.Expr:
            return b.lookup(rows[:-1], entry, 0, domain.size)
    else:
        return None
    nothing = n.Const(0, domain.size)
    if isinstance(value.type, t.One) and value.type.sure:
        return image(value.code)
    code = b.keep(value.code, steps)
    if isinstance(value.type, t.One):
        return b.do(tuple(steps), b.cond(b.op("le", b.ZERO, code), image(code), nothing))
    each = map(n.Const, range(source.size))
    parts = [b.cond(b.op("has", code, one), image(one), nothing) for one in each]
    return b.do(tuple(steps), b.union(parts, domain.size))


def _cells_of(placed: Placed, piece: n.Expr) -> n.Expr:
    steps: list[n.Stmt] = []
    if not isinstance(piece, n.Lookup):
        piece = b.keep(piece, steps)
    owner, kind = (b.lookup(placed.pieces.columns[c].values, piece) for c in ("owner", "kind"))
    cells = b.load(placed.by_owner, owner)
    if min(getattr(owner, "table", [getattr(owner, "value", 0)])) < 0:
        cells = b.cond(b.op("le", b.ZERO, owner), cells, b.full(placed.width))
    if placed.by_kind:
        cells = b.op("and", cells, placed.of_kind(kind))
    return b.do(tuple(steps), cells)


def _gathered(cx: Context, place: Place, domain: t.Domain, span: Span) -> n.Expr | None:
    """All that a list or variable holds, or else the keys whose count is not zero."""
    found, kind = n.Local("found", domain.size), place.variable.type

    def add(code: n.Expr) -> n.Block:
        return (n.Set(found, b.op("or", found, code)),)

    def add_held(single: Place) -> n.Block:
        if not single.is_list:
            return add(converted(cx, single, t.Many(domain), span).code)
        position, steps = n.Local("position"), list[n.Stmt]()
        single = places.pinned(single, steps)
        item = converted(cx, places.item_at(single, position), t.Many(domain), span)
        last = b.op("sub", places.length_of(single), b.ONE)
        return (*steps, n.Count(position, b.ZERO, last, add(item.code)))

    def add_key(single: Place) -> n.Block:
        key = b.bit(b.op("mod", single.index, n.Const(domain.size)), domain.size)
        return b.when(b.op("ne", places.read(single).code, b.ZERO), add(key))

    if isinstance(kind, t.One | t.Many) and kind.domain is domain:
        body = places.each_within(place, add_held)
    elif (
        place.keys[-1:] == (domain,)
        and isinstance(kind, t.Int | t.Truth)
        and not place.variable.length
    ):
        body = places.each_within(place, add_key)
    else:
        return None
    return b.do((n.Set(found, members(domain, 0).code), *body), found)


def natural(cx: Context, value: Value, span: Span) -> Scalar | None:
    """The value as one scalar, when nothing says what is wanted: several things make a set."""
    value = loaded(value)
    match value:
        case Scalar():
            return value
        case Items(()):
            return Scalar(t.NOTHING, b.NONE)
        case Items(items) | Keyed(_, items):
            parts = [natural(cx, item, span) for item in items]
            domains = [getattr(part.type, "domain", None) for part in parts if part]
        case Place():
            domains = [getattr(value.variable.type, "domain", None), *value.keys[-1:]]
        case _:
            return None
    for domain in dict.fromkeys([*domains, cx.world.board and cx.world.board.cells]):
        if isinstance(domain, t.Domain) and (found := convert(cx, value, t.Many(domain), span)):
            return found
    return None


def single(cx: Context, value: Value, span: Span) -> Scalar:
    if found := natural(cx, value, span):
        return found
    raise mismatch(value, "a single value", span)


def copies_of(value: Value) -> Scalar | None:
    """Every copy of a card that is given by itself or by its name. None for anything else."""
    match loaded(value):
        case Scalar(t.One(domain) | t.Many(domain) as kind, code) if t.is_card(kind):
            card = code if isinstance(kind, t.One) else b.op("first", code)
            alike = [0, *(domain.named[name] for name in domain.members)]
            return Scalar(t.Many(domain), b.lookup(alike, card, -1, domain.size))
    return None


def note_copies(cx: Context, value: Value, span: Span) -> None:
    """Release 1.0 took a set for one card only where it was constant, and then whatever made it."""
    if isinstance(value := loaded(value), Scalar) and isinstance(kind := value.type, t.Many):
        names = kind.domain.named
        was = (
            kind.domain.has_copies
            and len(names) > 1
            and getattr(value.code, "value", 0) in names.values()
        )
        if was != kind.alike and kind.domain.has_copies:
            cx.world.notes.correct(
                span, "a card's name was taken for all its copies, or a set for one"
            )


def single_set(cx: Context, value: Scalar, span: Span) -> Scalar:
    """A member or set as a set. One piece, or one kind of piece, is the cells where it stands."""
    assert isinstance(value.type, t.One | t.Many)
    domain, placed = value.type.domain, cx.world.placed
    if placed and isinstance(value.type, t.One) and domain in (placed.kinds, placed.pieces):
        domain = cx.world.need_board(span).cells
    return converted(cx, value, t.Many(domain), span)
