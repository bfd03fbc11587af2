"""Reading and writing declared state."""

from collections.abc import Callable
from math import prod

from rulewright.compiler.check.language.context import quoted
from rulewright.compiler.check.types import Domain, Int, Key, One, Type
from rulewright.compiler.check.values import Place, Scalar
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span


def sure(value: Scalar, span: Span) -> n.Expr:
    """The code of a member, which fails if the member is none."""
    assert isinstance(value.type, One)
    if value.type.sure:
        return value.code
    domain = value.type.domain
    message = f"{quoted(span)} is none here, where a real {domain.name} is needed."
    return b.checked(value.code, 0, domain.size - 1, n.Fault("none-used", message, span))


def bounded(value: Scalar, limit: Int, code: str, what: str, span: Span) -> n.Expr:
    """The code of a number, which fails outside a range."""
    if isinstance(value.type, Int) and limit.low <= value.type.low <= value.type.high <= limit.high:
        return value.code
    reach = f"at least {limit.low}" if limit.high == n.HIGHEST else f"{limit.low} to {limit.high}"
    fault = n.Fault(code, f"{what} must be {reach}, and here it would be {{}}.", span)
    return b.checked(value.code, limit.low, limit.high, fault)


def key_type(key: Key) -> Type:
    return One(key, True) if isinstance(key, Domain) else key


def narrowed(place: Place, key: Scalar, span: Span) -> Place:
    """Gives a place its next key."""
    first = place.keys[0]
    if isinstance(first, Domain):
        offset = sure(key, span)
    else:
        offset = b.op(
            "sub", bounded(key, first, "bad-index", quoted(span), span), n.Const(first.low)
        )
    index = b.op("add", b.op("mul", place.index, n.Const(first.size)), offset)
    return Place(place.variable, index, place.depth + 1)


def read(place: Place) -> Scalar:
    return Scalar(place.variable.type, b.load(place.variable.var, place.index))


def storable(place: Place, value: Scalar, span: Span) -> n.Expr:
    kind = place.variable.type
    if isinstance(kind, Int):
        return bounded(value, kind, "out-of-range", f"`{place.variable.name}`", span)
    return value.code


def pinned(place: Place, body: list[n.Stmt]) -> Place:
    """The same place, with its index worked out once."""
    return Place(place.variable, b.keep(place.index, body), place.depth)


def each_within(place: Place, body: Callable[[Place], n.Block]) -> n.Block:
    """Runs a body for every single value or list under a place."""
    if not place.keys:
        return body(place)
    steps: list[n.Stmt] = []
    count, index = prod(key.size for key in place.keys), n.Local("index")
    first = b.keep(b.op("mul", place.index, n.Const(count)), steps)
    single = Place(place.variable, index, len(place.variable.keys))
    return (*steps, n.Count(index, first, b.op("add", first, n.Const(count - 1)), body(single)))


def length_of(place: Place) -> n.Expr:
    assert place.variable.length
    return b.load(place.variable.length, place.index)


def item_slot(place: Place, position: n.Expr) -> n.Expr:
    """Where a list keeps the item at a position that counts from 0."""
    return b.op("add", b.op("mul", place.index, n.Const(place.variable.capacity)), position)


def item_at(place: Place, position: n.Expr) -> Scalar:
    return Scalar(place.variable.type, b.load(place.variable.var, item_slot(place, position)))


def pushed(place: Place, value: n.Expr, span: Span) -> n.Block:
    variable, steps = place.variable, list[n.Stmt]()
    assert variable.length
    place, value = pinned(place, steps), b.keep(value, steps)
    message = f"`{variable.name}` is full: it holds at most {variable.capacity}."
    room = b.checked(
        length_of(place), 0, variable.capacity - 1, n.Fault("full-list", message, span)
    )
    steps.append(b.store(variable.var, value, item_slot(place, room)))
    return (*steps, b.store(variable.length, b.op("add", length_of(place), b.ONE), place.index))


def filtered(place: Place, goes: Callable[[n.Expr], n.Expr]) -> n.Block:
    """Takes items out of a list. Spare slots are blanked, so that equal lists are equal states."""
    variable, steps = place.variable, list[n.Stmt]()
    assert variable.length
    place = pinned(place, steps)
    position, kept, item = n.Local("position"), n.Local("kept"), n.Local("item", variable.var.width)
    stay = (
        b.store(variable.var, item, item_slot(place, kept)),
        n.Set(kept, b.op("add", kept, b.ONE)),
    )
    body = (
        n.Set(item, item_at(place, position).code),
        b.store(
            variable.var, n.Const(variable.var.initial, item.width), item_slot(place, position)
        ),
        *b.when(goes(item), (), stay),
    )
    loop = n.Count(position, b.ZERO, b.op("sub", length_of(place), b.ONE), body)
    return (*steps, n.Set(kept, b.ZERO), loop, b.store(variable.length, kept, place.index))
