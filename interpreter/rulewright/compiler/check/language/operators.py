"""Arithmetic, comparison and the algebra of sets."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.compiler.check.board.names import run_between
from rulewright.compiler.check.language import amounts, bundles, headings, likening, odds, places
from rulewright.compiler.check.language.amounts import Operand, is_number
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    describe_value,
    loaded,
    natural,
    type_of,
)
from rulewright.compiler.check.language.copies import (
    COPIES_APART,
    copies_of,
    first_copy,
    note_copies,
)
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import (
    Block,
    Items,
    Literal,
    Range,
    Reduce,
    Scalar,
    Step,
    Value,
    Yield,
    members,
)
from rulewright.core.nodes import HIGHEST, LOWEST
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, Span, error
from rulewright.diagnostics.report import quoted

_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "//": "div", "%": "mod"}
_ALGEBRA = {"|": "or", "+": "or", "&": "and", "-": "minus"}


def operate(cx: Context, operator: str, left: Operand, right: Operand, span: Span) -> Value:
    """The new value of an assignment such as `+=`. What is taken from a bundle must be there."""
    if operator == "-" and bundles.is_bundle(loaded(left[0])):
        operator = "-="
    return combine(cx, operator, left, right, span)


def flattened(values: Iterable[Value]) -> tuple[Value, ...]:
    """With each `7 penny` written out."""
    return tuple(
        x for v in values for x in (v.items if isinstance(v, Items) and v.counted else [v])
    )


def combine(
    cx: Context, operator: str, left: Operand, right: Operand, span: Span, key: t.Key | None = None
) -> Value:
    """`key`: a bundle of these is expected."""
    times, card = loaded(left[0]), loaded(right[0])
    is_name = isinstance(card, Literal) and t.is_name(card.type)
    if operator == "*" and is_name and isinstance(times, Literal) and is_number(times):
        return Items(span, (card,) * min(max(times.value, 0), limits.MEMBERS), counted=True)
    if operator == "+" and any(getattr(each, "counted", False) for each in (times, card)):
        return Items(span, flattened((times, card)), counted=True)
    positive = {"!=": "==", "not in": "in"}.get(operator, operator)
    if found := amounts.operate(cx, positive, left, right, span, key):
        return found if positive == operator else cx.test(span, "not", found)
    compared = (left, right) if operator in ("==", "!=", "&") else [left] * ("in" in operator)
    for value, at in compared:
        if isinstance(value, Scalar) and isinstance(value.type, t.Many) and value.type.alike:
            note_copies(cx, value, at)
    if operator in ("==", "!=", "in", "not in"):
        holds = (_contains if "in" in operator else equal)(cx, left, right, span)
        likening.record(cx, holds, positive, left[0], right[0])
        return holds if operator in ("==", "in") else cx.test(span, "not", holds)
    if operator in ("<", "<=", ">", ">="):
        return _ordered(cx, operator, left, right, span)
    if operator == "..":
        return _between(cx, left, right, span)
    numeric = any(is_number(value) for value, _ in (left, right))
    kinds = {t.domain_of(kind) for value, _ in (left, right) if (kind := type_of(value))}
    if operator == "&" and len(kinds - {None}) < 2:  # `card & hearts` is that card at most
        left, right = ((copies_of(cx, value) or value, at) for value, at in (left, right))
    elif operator == "&" and any(_is_copy(value) for value, _ in (left, right)):
        cx.symbols.notes.correct(span, "a card beside `&` and a suit stood for all its copies")
    if operator in _ALGEBRA and not (numeric and operator in _ARITHMETIC):
        kind, *sets = _as_sets(cx, "combined", left, right, span)
        for value, _ in (left, right):
            odds.note_list(cx.symbols, value, sets[0])
        if operator == "+":
            odds.note_sum(cx.symbols, sets[0], sets[1], span)
        return cx.op(span, kind, _ALGEBRA[operator], *sets)
    one, other = (converted(cx, value, t.INT, at) for value, at in (left, right))
    return arithmetic(cx, _ARITHMETIC[operator], one, other, span)


def _is_copy(value: Value) -> bool:
    return isinstance(kind := type_of(value), t.One) and t.is_card(kind)


def _clash(cx: Context, verb: str, left: Operand, right: Operand, span: Span) -> RulesetError:
    one, other = (f"{quoted(at)} is {describe_value(value)}" for value, at in (left, right))
    message, mended = f"{one} and {other}, so they cannot be {verb}.", None
    if verb == "compared" and is_number(left[0]) and type_of(right[0]) == t.NOTHING:
        message += " Where there is no number, as when a `choose` is declined, there is 0."
        mended = right[1].replaced("0")
    if len(kinds := _kinds(cx, left, right)) == 2:
        texts = [quoted(at)[1:-1] for _, at in (left, right)]
        among = [x if isinstance(k, t.Many) else "" for x, k in zip(texts, kinds, strict=True)]
        message += (
            headings.read_apart(cx.symbols, *kinds)
            or headings.which_column(texts[1], kinds[1], kinds[0], among[0])
            or headings.which_column(texts[0], kinds[0], kinds[1], among[1])
        )
    return error(span, "type", message, mended)


def arithmetic(cx: Context, name: str, left: Scalar, right: Scalar, span: Span) -> Scalar:
    """Interval analysis: it follows the result's range, so that only what could fail is tested."""
    one, other = left.type, right.type
    assert isinstance(one, t.Int) and isinstance(other, t.Int)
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
    risks = {"zero"} if name in ("div", "mod") and other.low <= 0 <= other.high else set()
    if min(results) < LOWEST or max(results) > HIGHEST:
        risks.add("overflow")
    low, high = (min(max(end, LOWEST), HIGHEST) for end in (min(results), max(results)))
    return cx.narrow(span, t.Int(low, high), "arithmetic", name, risks, left, right)


def _kinds(cx: Context, *operands: Operand) -> list[t.Type]:
    return [found.type for value, at in operands if (found := natural(cx, value, at))]


def _as_sets(
    cx: Context, verb: str, left: Operand, right: Operand, span: Span
) -> tuple[t.Many, Scalar, Scalar]:
    board, placed, kinds = cx.symbols.board, cx.symbols.placed, _kinds(cx, left, right)
    domains = [kind.domain for kind in kinds if isinstance(kind, t.Many | t.Series)]
    if verb == "combined":  # `[a, b]` may have been taken for a bundle, but here it is a set
        domains = [each.of if isinstance(each.of, t.Domain) else each for each in domains]
    if board and placed:
        # `rook | queen` is where they stand, unless one side is already a set of kinds.
        pieces = (placed.kinds, placed.pieces)
        domains += [board.cells for k in kinds if t.domain_of(k) in pieces]
    domains += [kind.domain for kind in kinds if isinstance(kind, t.One)]
    if verb == "combined":  # `hearts - Q`: values of two columns stand for their rows
        domains += [domain for domain in cx.symbols.domains if domain.columns]
    for kind in map(t.Many, dict.fromkeys(domains)):
        one, other = (convert(cx, value, kind, at) for value, at in (left, right))
        if one and other:
            return kind, one, other
    raise _clash(cx, verb, left, right, span)


def equal(cx: Context, left: Operand, right: Operand, span: Span) -> Scalar:
    kinds = _kinds(cx, left, right)
    if any(isinstance(kind, t.Series) for kind in kinds) and t.NOTHING not in kinds:
        message = "Things in order are compared one by one, as in `first(a) == first(b)`."
        raise error(span, "type", message)
    kinds = [kind for kind in kinds if t.bundled(kind)] or kinds
    if len(kinds) == 2 and all(map(t.is_card, kinds)) and cx.symbols.cards:
        kinds.insert(0, t.One(cx.symbols.cards))
    for kind in sorted(kinds, key=lambda kind: isinstance(kind, t.Many)):
        one, other = (convert(cx, value, kind, at) for value, at in (left, right))
        if one and other and isinstance(kind, t.One) and kind.domain.separate:
            return _same_card(cx, (left[0], one), (right[0], other), span=span)
        if one and other:
            return cx.test(span, "eq", first_copy(cx, one), first_copy(cx, other))
    raise _clash(cx, "compared", left, right, span)


def _same_card(cx: Context, *sides: tuple[Value, Scalar], span: Span) -> Scalar:
    """Among separate copies, a copy is only itself, and a name is any of them."""
    steps, sets = list[Step](), list[Scalar]()
    for value, card in sides:
        copies = copies_of(cx, value) or copies_of(cx, card)
        assert copies
        sets.append(cx.keep(copies, steps))
    shared = cx.test(span, "some", cx.op(span, sets[0].type, "and", *sets))
    return cx.after(steps, cx.test(span, "any", shared, cx.test(span, "eq", *sets)))


def _ordered(cx: Context, operator: str, left: Operand, right: Operand, span: Span) -> Scalar:
    """Numbers, or two members of one kind in the order in which they were declared."""
    first = loaded(left[0])
    if isinstance(first, Scalar) and isinstance(first.type, t.One) and not is_number(right[0]):
        sides = [places.sure(cx, converted(cx, v, first.type, at), at) for v, at in (left, right)]
        if t.is_card(first.type):
            cx.symbols.notes.correct(span, COPIES_APART)
            sides = [first_copy(cx, side) for side in sides]
    else:
        sides = [converted(cx, value, t.INT, at) for value, at in (left, right)]
    if operator in ("<", "<="):
        return cx.test(span, "lt" if operator == "<" else "le", *sides)
    return cx.test(span, "not", cx.test(span, "le" if operator == ">" else "lt", *sides))


def _contains(cx: Context, left: Operand, right: Operand, span: Span) -> Scalar:
    item, holder = loaded(left[0]), loaded(right[0])
    if isinstance(item, Items) and (deck := cx.symbols.cards) and deck.separate:
        item = _copies_first(cx, item, deck)
    is_one = isinstance(item, Scalar) and isinstance(item.type, t.One)
    is_card = isinstance(item, Scalar) and t.is_card(item.type)
    if not is_card and (alike := copies_of(cx, holder)):  # `pile in card`, as for a card's name
        if not (isinstance(holder, Literal) and isinstance(holder.type, t.Many)):
            cx.symbols.notes.correct(right[1], COPIES_APART)
        holder, right = alike, (alike, right[1])
    cards = [copies_of(cx, each) for each in (item.items if isinstance(item, Items) else [item])]
    if cards and (first := cards[0]) and all(cards):
        if (held := convert(cx, holder, first.type, right[1])) and not isinstance(item, Items):
            return cx.test(span, "some", cx.op(span, first.type, "and", held, first))
        if held:
            cx.symbols.notes.correct(right[1], COPIES_APART)
            return cx.test(span, "one of each", held, *cards)
    elif isinstance(item, Scalar) and isinstance(item.type, t.One):
        if held := convert(cx, holder, t.Many(item.type.domain), right[1]):
            return cx.test(span, "has", held, item)
    elif is_number(item):
        return _has_number(cx, converted(cx, item, t.INT, left[1]), left[1], right, span)
    kind, part, whole = _as_sets(cx, "compared", left, right, span)
    if is_one:  # a piece that is off the board is in no region
        return cx.test(span, "some within", part, whole)
    return cx.test(span, "not", cx.test(span, "some", cx.op(span, kind, "minus", part, whole)))


def _copies_first(cx: Context, cards: Items, deck: t.Domain) -> Items:
    """So that a name does not use up the very copy that is asked for later."""

    def card(value: Value) -> Value:
        is_text = isinstance(value, Literal) and value.type == t.WORDS
        return (convert(cx, value, t.One(deck), cards.span) if is_text else None) or loaded(value)

    def is_name(value: Value) -> bool:
        return isinstance(value, Scalar) and t.is_name(value.type)

    return Items(cards.span, tuple(sorted(map(card, cards.items), key=is_name)))


def _has_number(cx: Context, sought: Scalar, at: Span, holder: Operand, span: Span) -> Scalar:
    if isinstance(holder[0], Range):
        return cx.test(span, "between", sought, holder[0].low, holder[0].high)
    steps: list[Step] = []
    kept = cx.keep(sought, steps)

    def test(inner: Context, each: Value) -> Block:
        return (Yield(span, equal(inner, (kept, at), (each, holder[1]), span)),)

    return Reduce(span, t.TRUTH, "any", (*steps, *iterate(cx, *holder, test)))


def _between(cx: Context, left: Operand, right: Operand, span: Span) -> Value:
    """A range of numbers, a run or rectangle of cells, or a run of other members."""
    match loaded(left[0]), loaded(right[0]):
        case (Literal(_, t.One(domain, True), i), Literal(_, t.One(same, True), j)):
            if domain is not same:
                raise _clash(cx, "the ends of a range", left, right, span)
            chosen: list[int] = list(range(min(i, j), max(i, j) + 1))
            if cx.symbols.is_cells(domain):
                chosen = _cells_between(cx, i, j, span)
            return members(span, domain, sum(1 << index for index in chosen))
    low, high = (converted(cx, value, t.INT, at) for value, at in (left, right))
    return Range(span, low, high)


def _cells_between(cx: Context, first: int, last: int, span: Span) -> list[int]:
    topology = cx.symbols.need_board(span).topology
    one, other = topology.sites[first], topology.sites[last]
    if names := run_between(one.name, other.name):
        return [topology.index[name] for name in names if name in topology.index]
    columns, rows = sorted((one.column, other.column)), sorted((one.row, other.row))
    return [
        index
        for index, site in enumerate(topology.sites)
        if (site.kind, site.side) == (one.kind, one.side)
        and columns[0] <= site.column <= columns[1]
        and rows[0] <= site.row <= rows[1]
    ]
