"""Arithmetic, comparison and the algebra of sets."""

from rulewright.compiler.board.geometry import run_between
from rulewright.compiler.check import types as t
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context, quoted
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    copies_of,
    describe_value,
    loaded,
    natural,
    note_copies,
)
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.check.values import Items, Range, Scalar, Value, members, truth, typed
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import RulesetError, Span, error

Operand = tuple[Value, Span]
_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "//": "div", "%": "mod"}
_ALGEBRA = {"|": "or", "+": "or", "&": "and", "-": "minus"}


def operate(cx: Context, operator: str, left: Operand, right: Operand, span: Span) -> Value:
    for value, at in (
        (left, right) if operator in ("==", "!=", "&") else [left] * ("in" in operator)
    ):
        if getattr(getattr(value, "type", None), "alike", False):
            note_copies(cx, value, at)
    if operator in ("==", "!="):
        same = equal(cx, left, right, span)
        return truth(same if operator == "==" else b.negate(same))
    if operator in ("in", "not in"):
        inside = _contains(cx, left, right, span)
        return truth(inside if operator == "in" else b.negate(inside))
    if operator in ("<", "<=", ">", ">="):
        return truth(_ordered(cx, operator, left, right))
    if operator == "..":
        return _between(cx, left, right, span)
    numeric = any(_is_number(value) for value, _ in (left, right))
    if operator == "&":
        left, right = ((copies_of(value) or value, at) for value, at in (left, right))
    if operator in _ALGEBRA and not (numeric and operator in _ARITHMETIC):
        sets = _as_sets(cx, left, right)
        if sets is None:
            raise _clash("combined", left, right, span)
        assert isinstance(sets[0].type, t.Many)
        return Scalar(
            t.Many(sets[0].type.domain), b.op(_ALGEBRA[operator], sets[0].code, sets[1].code)
        )
    one, other = (converted(cx, value, t.INT, at) for value, at in (left, right))
    return arithmetic(_ARITHMETIC[operator], one, other, span)


def _is_number(value: Value) -> bool:
    value = loaded(value)
    return isinstance(value, Scalar) and isinstance(value.type, t.Int | t.Truth)


def _clash(verb: str, left: Operand, right: Operand, span: Span) -> RulesetError:
    one, other = (f"{quoted(at)} is {describe_value(value)}" for value, at in (left, right))
    return error(span, "type", f"{one} and {other}, so they cannot be {verb}.")


def arithmetic(name: str, left: Scalar, right: Scalar, span: Span) -> Scalar:
    """Follows the range of the result, so that only what could overflow is tested."""
    one, other, divisor = left.type, right.type, right.code
    assert isinstance(one, t.Int) and isinstance(other, t.Int)
    if name in ("div", "mod") and other.low <= 0 <= other.high:
        local = n.Local("divisor")
        zero = n.Fail(n.Fault("zero-divisor", f"{quoted(span)} divides by zero here.", span))
        divisor = b.do((n.Set(local, divisor), n.If(b.op("eq", local, b.ZERO), (zero,))), local)
    ends = [(x, y) for x in (one.low, one.high) for y in (other.low, other.high)]
    most = max(abs(one.low), abs(one.high))
    results = {
        "add": lambda: [x + y for x, y in ends],
        "sub": lambda: [x - y for x, y in ends],
        "mul": lambda: [x * y for x, y in ends],
        "min": lambda: [min(x, y) for x, y in ends],
        "max": lambda: [max(x, y) for x, y in ends],
        "div": lambda: [x // y for x, y in ends] if other.low > 0 else [-most, most],
        "mod": lambda: [min(other.low + 1, 0), max(other.high - 1, 0)],
    }[name]()
    fault = None
    if min(results) < n.LOWEST or max(results) > n.HIGHEST:
        fault = n.Fault("overflow", f"{quoted(span)} gives a number too large to hold.", span)
    low, high = (min(max(end, n.LOWEST), n.HIGHEST) for end in (min(results), max(results)))
    return typed(t.Int(low, high), b.op(name, left.code, divisor, fault=fault))


def _as_sets(cx: Context, left: Operand, right: Operand) -> tuple[Scalar, Scalar] | None:
    world = cx.world
    kinds = [found.type for value, at in (left, right) if (found := natural(cx, value, at))]
    domains = [kind.domain for kind in kinds if isinstance(kind, t.Many)]
    if world.board and world.placed:
        # `rook | queen` is where they stand, unless one side is already a set of kinds.
        pieces = (world.placed.kinds, world.placed.pieces)
        domains += [world.board.cells for k in kinds if getattr(k, "domain", None) in pieces]
    domains += [kind.domain for kind in kinds if isinstance(kind, t.One)]
    for domain in dict.fromkeys(domains):
        one, other = (convert(cx, value, t.Many(domain), at) for value, at in (left, right))
        if one and other:
            return one, other
    return None


def equal(cx: Context, left: Operand, right: Operand, span: Span) -> n.Expr:
    kinds = [found.type for value, at in (left, right) if (found := natural(cx, value, at))]
    if len(kinds) == 2 and all(map(t.is_card, kinds)):
        assert cx.world.cards
        kinds.insert(0, t.One(cx.world.cards))
    for kind in sorted(kinds, key=lambda kind: isinstance(kind, t.Many)):
        one, other = (convert(cx, value, kind, at) for value, at in (left, right))
        if one and other:
            codes = [one.code, other.code]
            if isinstance(kind, t.One) and kind.domain.has_copies:
                first = [kind.domain.members.index(name) for name in kind.domain.members]
                codes = [b.lookup([-1, *first], code, -1) for code in codes]
            return b.op("eq", *codes)
    raise _clash("compared", left, right, span)


def _ordered(cx: Context, operator: str, left: Operand, right: Operand) -> n.Expr:
    """Numbers, or two members of one kind in the order in which they were declared."""
    first = loaded(left[0])
    if isinstance(first, Scalar) and isinstance(first.type, t.One) and not _is_number(right[0]):
        kind = first.type
        one, other = (places.sure(converted(cx, v, kind, at), at) for v, at in (left, right))
    else:
        one, other = (converted(cx, value, t.INT, at).code for value, at in (left, right))
    if operator in ("<", "<="):
        return b.op("lt" if operator == "<" else "le", one, other)
    return b.negate(b.op("le" if operator == ">" else "lt", one, other))


def _contains(cx: Context, left: Operand, right: Operand, span: Span) -> n.Expr:
    item, holder, steps = loaded(left[0]), loaded(right[0]), list[n.Stmt]()
    if isinstance(item, Items) and item.items and all(map(copies_of, item.items)):
        if (found_all := _holds_each(cx, item, right)) is not None:
            return found_all
    elif alike := copies_of(item):
        if held := convert(cx, holder, alike.type, right[1]):
            return b.some(b.op("and", held.code, alike.code))
    elif isinstance(item, Scalar) and isinstance(item.type, t.One):
        if held := convert(cx, holder, t.Many(item.type.domain), right[1]):
            return b.op("has", held.code, item.code)
    elif _is_number(item):
        sought = converted(cx, item, t.INT, left[1])
        sought = Scalar(sought.type, b.keep(sought.code, steps))
        if isinstance(holder, Range):
            tests = (
                b.op("le", holder.low.code, sought.code),
                b.op("le", sought.code, holder.high.code),
            )
            return b.do(tuple(steps), b.all_of(tests))
        found = n.Local("found")

        def test(inner: Context, each: Value) -> n.Block:
            return (n.Set(found, equal(inner, (sought, left[1]), (each, right[1]), span)),)

        search = iterate(cx, holder, right[1], test, until=found)
        return b.do((*steps, n.Set(found, b.FALSE), *search), found)
    sets = _as_sets(cx, left, right)
    if sets is None:
        raise _clash("compared", left, right, span)
    if not (isinstance(item, Scalar) and isinstance(item.type, t.One)):
        return b.negate(b.some(b.op("minus", sets[0].code, sets[1].code)))
    cells = b.keep(sets[0].code, steps)  # a piece that is off the board is in no region
    inside = b.negate(b.some(b.op("minus", cells, sets[1].code)))
    return b.do(tuple(steps), b.all_of([b.some(cells), inside]))


def _holds_each(cx: Context, cards: Items, holder: Operand) -> n.Expr | None:
    """Whether a set has a copy of each card of a list, or two of one that is listed twice."""
    wanted, steps = list(filter(None, map(copies_of, cards.items))), list[n.Stmt]()
    held = convert(cx, holder[0], wanted[0].type, holder[1])
    if held is None:
        return None
    cx.world.notes.correct(holder[1], "`in` told the copies of a card apart")
    sets, left = [b.keep(each.code, steps) for each in wanted], n.Local("left", held.code.width)
    enough, card = n.Local("enough"), n.Local("card")
    steps += n.Set(left, held.code), n.Set(enough, b.TRUE)
    for copies in sets:
        steps += (
            n.Set(card, b.op("first", b.op("and", left, copies))),
            n.Set(enough, b.all_of([enough, b.op("le", b.ZERO, card)])),
            n.Set(left, b.op("minus", left, b.bit(card, left.width))),
        )
    return b.do(tuple(steps), enough)


def _between(cx: Context, left: Operand, right: Operand, span: Span) -> Value:
    """A range of numbers, a run or rectangle of cells, or a run of other members."""
    match loaded(left[0]), loaded(right[0]):
        case (Scalar(t.One(domain, True), n.Const(i)), Scalar(t.One(same, True), n.Const(j))):
            if domain is not same:
                raise _clash("the ends of a range", left, right, span)
            chosen: list[int] = list(range(min(i, j), max(i, j) + 1))
            if cx.world.is_cells(domain):
                chosen = _cells_between(cx, i, j, span)
            return members(domain, sum(1 << index for index in chosen))
    low, high = (converted(cx, value, t.INT, at) for value, at in (left, right))
    return Range(low, high)


def _cells_between(cx: Context, first: int, last: int, span: Span) -> list[int]:
    geometry = cx.world.need_board(span).geometry
    one, other = geometry.sites[first], geometry.sites[last]
    if names := run_between(one.name, other.name):
        return [geometry.index[name] for name in names if name in geometry.index]
    columns, rows = sorted((one.column, other.column)), sorted((one.row, other.row))
    return [
        index
        for index, site in enumerate(geometry.sites)
        if (site.kind, site.side) == (one.kind, one.side)
        and columns[0] <= site.column <= columns[1]
        and rows[0] <= site.row <= rows[1]
    ]
