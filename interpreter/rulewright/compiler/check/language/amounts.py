"""What the operators mean for bundles."""

from __future__ import annotations

from rulewright.compiler.check.language import bundles
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    describe_value,
    loaded,
    mismatch,
    natural,
    type_of,
)
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import (
    Block,
    Items,
    Local,
    Numbers,
    Place,
    Range,
    Reduce,
    Scalar,
    Set,
    Step,
    Value,
    Yield,
    number,
    truth,
    use,
    when,
)
from rulewright.core.nodes import Fault
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import quoted

Operand = tuple[Value, Span]


def is_number(value: Value) -> bool:
    return isinstance(type_of(value), t.Int | t.Truth)


def _keys(value: Value) -> list[t.Key]:
    """Those of a bundle, or of the bundles in a list."""
    if isinstance(value, Items):
        return [key for item in value.items for key in _keys(item)]
    return [key] if (key := t.bundled(type_of(value))) else []


def own_keys(value: Value) -> list[t.Key]:
    """The kinds or ranges that a value's items are of."""
    match loaded(value):
        case Items(items=items):
            return [key for item in items for key in own_keys(item)]
        case (Range() | Numbers()) as run:
            return [run.bounds]
        case Scalar(type=kind):
            pass
        case Place() as place if place.is_list:
            kind = place.variable.type
        case Place(keys=(key,)) as place if isinstance(place.variable.type, t.Int):
            return [key]
        case _:
            return []
    if isinstance(kind, t.One | t.Many | t.Series):
        return [kind.domain.of or kind.domain]
    return [kind] if isinstance(kind, t.Int) else []


def operate(
    cx: Context, operator: str, left: Operand, right: Operand, span: Span, wanted: t.Key | None
) -> Scalar | None:
    """None if bundles have no part in it. `-=` is a payment, where `-` stops at none of a kind."""
    sides = [left[0], right[0]]
    if operator in ("..", "//", "%") or all(map(is_number, sides)):
        return None
    keys, own = [k for v in sides for k in _keys(v)], [k for v in sides for k in own_keys(v)]
    if operator == "*":
        return _times(cx, left, right, span, keys or ([wanted] if wanted else []))
    if operator in ("+", "-"):  # items of a bundle are still counted once they are put in order
        lined_up = (kind.domain.of for kind in map(type_of, sides) if isinstance(kind, t.Series))
        keys += filter(None, lined_up)
    if operator in ("+", "-") and not keys:
        listed = all(isinstance(key, t.Int) for key in own) or operator == "+"
        if (
            wanted
            and listed
            and all(convert(cx, v, t.Many(t.bundles_of(wanted)), span) for v in sides)
        ):
            keys = [wanted]
        elif operator == "+" and not any(map(is_number, sides)):
            keys = [k for k in own if isinstance(k, t.Domain) and bundles.is_counted(cx.symbols, k)]
    if not keys:
        return None
    key = bundles.common_key(keys)
    if operator == "&" and not all(map(_keys, sides)):
        whole, part = (left, right) if _keys(left[0]) else (right, left)
        return those(cx, converted(cx, whole[0], bundles.type_for(key, span), whole[1]), *part)
    if operator == "in" and (is_number(left[0]) or isinstance(type_of(left[0]), t.One | t.Nothing)):
        held = converted(cx, right[0], bundles.type_for(key, span), right[1])
        return cx.test(span, "some", those(cx, held, *left))
    is_set = isinstance(right[0], Range | Numbers) or isinstance(type_of(right[0]), t.Many)
    if operator == "in" and is_set and not _keys(right[0]):
        message = (
            f"{quoted(right[1])} is not a bundle. To ask for one of each at most, write "
            "`bundle(...)` round it. To ask only about kinds, use `all(x in ... for x in ...)`."
        )
        raise error(right[1], "type", message)
    kind = bundles.type_for(key, span)
    if operator not in ("+", "-", "-=", "|", "&"):
        return _compared(cx, operator, left, right, kind, span)
    one, other = (converted(cx, value, kind, at) for value, at in (left, right))
    if operator in ("|", "&"):
        return cx.op(span, kind, "or" if operator == "|" else "and", one, other)
    if operator != "-=":
        return bundles.made(cx, span, kind, "add" if operator == "+" else "sub", one, other)
    short = (f"{quoted(left[1])} is {{}} short of `{name}` here." for name in kind.domain.named)
    faults, steps = [Fault("out-of-range", message, span) for message in short], list[Step]()
    one = cx.keep(one, steps)
    cost = cx.op(span, kind, "bundle afforded", other, one, faults)
    return cx.after(steps, cx.op(span, kind, "bundle sub", one, cost))


def _compared(
    cx: Context, operator: str, left: Operand, right: Operand, kind: t.Many, span: Span
) -> Scalar:
    for (value, _), (other, at) in ((left, right), (right, left)):
        if is_number(value):
            message = (
                f"{quoted(at)} is {describe_value(other)}, so it cannot be compared with a "
                "number. Ask for its `count` or its `sum`."
            )
            raise error(at, "type", message)
    steps: list[Step] = []
    sides = [_fitted(cx, value, kind, steps, at) for value, at in (left, right)]
    (part, fits), (whole, whole_fits) = reversed(sides) if operator[0] == ">" else sides
    same = cx.test(span, "all", fits, whole_fits, cx.test(span, "eq", part, whole))
    if operator == "==":
        return cx.after(steps, same)
    lacking = cx.test(span, "some", cx.op(span, kind, "minus", part, whole))
    bars = [lacking, same] if operator in ("<", ">") else [lacking]
    return cx.after(steps, cx.test(span, "all", fits, *(cx.test(span, "not", bar) for bar in bars)))


def _fitted(
    cx: Context, value: Value, kind: t.Many, steps: list[Step], span: Span
) -> tuple[Scalar, Scalar]:
    """As much as such a bundle can hold, and whether that is all: `4..7 in dice` is no fault."""
    key = kind.domain.of
    if not isinstance(key, t.Int) or bundles.common_key([key, *own_keys(value)]) == key:
        return cx.keep(converted(cx, value, kind, span), steps), truth(span, True)
    total, fits = bundles.Total(cx, key, span), Local("fits", t.TRUTH, mutable=True)

    def add(inner: Context, each: Value) -> Block:
        if not is_number(each):
            return iterate(inner, each, span, add)
        item, ends = converted(inner, each, t.INT, span), (key.low, key.high)
        inside = cx.test(span, "between", item, *(number(span, end) for end in ends))
        part = convert(inner, item, kind, span)
        return when(inside, total.add(part) if part else (), (Set(span, fits, truth(span, False)),))

    steps += Set(span, fits, truth(span, True)), *total.steps(add(cx, value))
    return total.value, use(span, fits)


def _times(
    cx: Context, left: Operand, right: Operand, span: Span, keys: list[t.Key]
) -> Scalar | None:
    factor, (things, at) = (left, right) if is_number(left[0]) else (right, left)
    own = own_keys(things)
    if isinstance(things, Items) and own and isinstance(own[0], t.Int) and not keys:
        keys = [run] if (run := bundles.common_key(own)).size <= bundles.KINDS else []
    keys = keys or [k for k in own if isinstance(k, t.Domain) and bundles.is_counted(cx.symbols, k)]
    if not keys:
        return None
    key, count = bundles.common_key(keys), converted(cx, factor[0], t.INT, factor[1])
    if isinstance(one := loaded(things), Scalar) and isinstance(one.type, t.One):
        return bundles.amount(cx, one, count, key, span)
    kind = bundles.type_for(key, span)
    return bundles.made(cx, span, kind, "times", converted(cx, things, kind, at), count)


def those(cx: Context, bundle: Scalar, kinds: Value, span: Span) -> Scalar:
    """All that a bundle holds of one kind or number, or of any of several."""
    key, kind = bundles.key_of(bundle), bundle.type
    masks = list(t.bundle_masks(t.width_of(kind)))

    def of_number(value: Value) -> Scalar:
        assert isinstance(key, t.Int)
        index = converted(cx, value, t.INT, span)
        for name, end in (("max", key.low - 1), ("min", key.high + 1)):
            index = cx.op(span, t.INT, name, index, number(span, end))
        return cx.op(span, kind, "lookup", [0, *masks, 0], index, key.low - 1)

    def add(inner: Context, each: Value) -> Block:
        return (Yield(span, of_number(each)),)

    if isinstance(key, t.Domain):
        found = convert(cx, kinds, t.One(key), span) or convert(cx, kinds, t.Many(key), span)
        if found is None:
            raise mismatch(natural(cx, kinds, span) or kinds, t.describe(t.One(key)), span)
        mask = cx.op(span, kind, "rows", found, masks)
    elif is_number(kinds):
        mask = of_number(kinds)
    else:
        mask = cx.symbols.folder.evaluated(Reduce(span, kind, "or", iterate(cx, kinds, span, add)))
    return cx.op(span, kind, "and", bundle, mask)
