"""Constructors of core nodes that fold what is already known."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from rulewright.core import nodes as n
from rulewright.core.operations import OPERATIONS, mix
from rulewright.core.walk import is_inert

ZERO, ONE, NONE = n.Const(0), n.Const(1), n.Const(n.NONE)
FALSE, TRUE = ZERO, ONE
_SET_VALUED = ("and", "or", "xor", "minus")
_FEW = 16
_MOST_PACKED = 64
"""Slots. A longer variable is better gone through by a loop."""
_OPPOSITE = {"eq": "ne", "ne": "eq"}


def full(width: int) -> n.Const:
    return n.Const((1 << width) - 1, width)


def load(var: n.Var, index: n.Expr = ZERO) -> n.Expr:
    return n.Load(var, index, var.width)


def packed(var: n.Var) -> list[n.Expr]:
    """All the slots of a variable, with as many side by side in each integer as fit.

    It gives nothing for a variable of sets, or a long one.
    """
    if var.width or var.size > _MOST_PACKED:
        return []
    slots = [load(var, n.Const(index)) for index in range(var.size)]
    if var.slot_bytes > 2:
        return slots
    bits, each = 8 * var.slot_bytes, 8 // var.slot_bytes - (var.low < 0)
    placed = [op("mul", slot, n.Const(1 << i % each * bits)) for i, slot in enumerate(slots)]
    runs = (placed[first : first + each] for first in range(0, var.size, each))
    return [reduce(lambda left, right: op("add", left, right), run) for run in runs]


def store(var: n.Var, value: n.Expr, index: n.Expr = ZERO) -> n.Stmt:
    return n.Store(var, index, value)


def call(func: n.Func, *args: n.Expr) -> n.Expr:
    return n.Call(func, args, func.width)


def lookup(table: Sequence[int], index: n.Expr, base: int = 0, width: int = 0) -> n.Expr:
    if isinstance(index, n.Const) and 0 <= index.value - base < len(table):
        return n.Const(table[index.value - base], width)
    if isinstance(index, n.Lookup) and all(0 <= i - base < len(table) for i in index.table):
        return lookup([table[i - base] for i in index.table], index.index, index.base, width)
    if isinstance(index, n.Local | n.Load) and is_inert(index) and len(set(table)) == 1:
        return n.Const(table[0], width)
    if not width and all(value == place for place, value in enumerate(table, base)):
        return index
    return n.Lookup(tuple(table), index, base, width)


def checked(value: n.Expr, low: int, high: int, fault: n.Fault) -> n.Expr:
    known = (value.value,) if isinstance(value, n.Const) else getattr(value, "table", None)
    if known and low <= min(known) and max(known) <= high:
        return value
    return n.BoundsCheck(value, low, high, fault)


def bit(member: n.Expr, width: int) -> n.Expr:
    if isinstance(member, n.Load) and member.var.low == 0 and member.var.high < width <= _FEW:
        return lookup([1 << each for each in range(width)], member, 0, width)  # so that it folds
    return op("bit", member, width=width)


def op(name: str, *args: n.Expr, width: int = 0, fault: n.Fault | None = None) -> n.Expr:
    if name in _SET_VALUED:
        width = args[0].width
    return _folded(name, args, width) or _simplified(name, args) or n.Op(name, args, width, fault)


def _folded(name: str, args: tuple[n.Expr, ...], width: int) -> n.Expr | None:
    """Works out an operation on constants, or on tables read at one index."""
    tables = [arg for arg in args if isinstance(arg, n.Lookup)]
    if not all(isinstance(arg, n.Const | n.Lookup) for arg in args):
        return None
    if any(t.index is not tables[0].index or t.base != tables[0].base for t in tables):
        return None
    rows = min((len(table.table) for table in tables), default=1)
    columns = [[a.value] * rows if isinstance(a, n.Const) else getattr(a, "table") for a in args]  # noqa: B009
    special: dict[str, Callable[..., int]] = {
        "bit": lambda member: 1 << member + 1 >> 1,
        "mix": lambda key, value: mix(key, value, args[1].width),
    }
    apply = special.get(name) or OPERATIONS[name]
    try:
        values = [int(apply(*row)) for row in zip(*columns, strict=False)]
    except ZeroDivisionError:
        return None
    if not width and not n.LOWEST <= min(values) <= max(values) <= n.HIGHEST:
        return None
    if not tables:
        return n.Const(values[0], width)
    return lookup(values, tables[0].index, tables[0].base, width)


def _simplified(name: str, args: tuple[n.Expr, ...]) -> n.Expr | None:
    match name, args:
        case ("add" | "sub" | "or" | "xor" | "minus", (other, n.Const(0))):
            return other
        case ("add" | "or" | "xor", (n.Const(0), other)) | ("mul", (other, n.Const(1))):
            return other
        case ("and", (n.Const(value) as known, other) | (other, n.Const(value) as known)):
            if value == full(known.width).value:
                return other
            return known if value == 0 and is_inert(other) else None
        case ("minus", (n.Const(0) as nothing, other)) if is_inert(other):
            return nothing
        case ("not", (n.Op("eq" | "ne" as compare, operands),)):
            return n.Op(_OPPOSITE[compare], operands)
    return None


def cond(test: n.Expr, then: n.Expr, otherwise: n.Expr) -> n.Expr:
    if isinstance(test, n.Const):
        return then if test.value else otherwise
    if isinstance(test, n.Lookup) and isinstance(then, n.Const) and isinstance(otherwise, n.Const):
        table = [then.value if chosen else otherwise.value for chosen in test.table]
        return lookup(table, test.index, test.base, then.width)
    return n.Cond(test, then, otherwise, then.width)


def negate(test: n.Expr) -> n.Expr:
    return op("not", test)


def joined(parts: Sequence[n.Expr], join: Callable[[n.Expr, n.Expr], n.Expr]) -> n.Expr:
    """Many are joined by halves, so that the result is never too deep to walk."""
    if len(parts) <= _FEW:
        return reduce(join, parts)
    half = len(parts) // 2
    return join(joined(parts[:half], join), joined(parts[half:], join))


def all_of(tests: Iterable[n.Expr]) -> n.Expr:
    """True if each truth is, tried in order."""
    kept = [test for test in tests if not (isinstance(test, n.Const) and test.value)]
    return joined(kept or [TRUE], lambda left, right: cond(left, right, FALSE))


def any_of(tests: Iterable[n.Expr]) -> n.Expr:
    kept = [test for test in tests if not (isinstance(test, n.Const) and not test.value)]
    return joined(kept or [FALSE], lambda left, right: cond(left, TRUE, right))


def union(parts: Iterable[n.Expr], width: int) -> n.Expr:
    return joined([n.Const(0, width), *parts], lambda left, right: op("or", left, right))


def overlap(parts: Sequence[n.Expr]) -> n.Expr:
    return joined(parts, lambda left, right: op("and", left, right))


def some(members: n.Expr) -> n.Expr:
    return op("ne", members, n.Const(0, members.width))


def shift(links: Sequence[n.Link], which: n.Expr, start: n.Expr) -> n.Expr:
    if isinstance(which, n.Const) and 0 <= which.value < len(links):
        links, which = (links[which.value],), ZERO
        targets = links[0].targets
        if isinstance(start, n.Op) and start.name == "bit":
            return lookup((0, *targets), start.args[0], -1, start.width)
        if isinstance(start, n.Const):
            return n.Const(links[0].step(start.value), start.width)
        if isinstance(start, n.Lookup):
            return lookup(
                list(map(links[0].step, start.table)), start.index, start.base, start.width
            )
    return n.Shift(tuple(links), which, start, start.width)


def fill(links: Sequence[n.Link], which: n.Expr, start: n.Expr, through: n.Expr) -> n.Expr:
    if isinstance(which, n.Const) and 0 <= which.value < len(links):
        links, which = (links[which.value],), ZERO
    return n.Fill(tuple(links), which, start, through, start.width)


def do(body: n.Block, value: n.Expr) -> n.Expr:
    return n.Do(body, value, value.width) if body else value


def when(test: n.Expr, then: n.Block, otherwise: n.Block = ()) -> n.Block:
    if isinstance(test, n.Const):
        return then if test.value else otherwise
    return (n.If(test, then, otherwise),)


def is_atom(expr: n.Expr) -> bool:
    """Whether it is as cheap to repeat as to keep in a local."""
    return isinstance(expr, n.Const | n.Local) or (
        isinstance(expr, n.Lookup) and isinstance(expr.index, n.Local)
    )


def keep(value: n.Expr, body: list[n.Stmt], name: str = "kept") -> n.Expr:
    """Evaluates a value once, as a step of `body`, and gives what stands for it afterwards."""
    if is_atom(value):
        return value
    local = n.Local(name, value.width)
    body.append(n.Set(local, value))
    return local


def refolded(expr: n.Expr) -> n.Expr:
    """A node whose children have changed, made again by its constructor."""
    match expr:
        case n.Op():
            return op(expr.name, *expr.args, width=expr.width, fault=expr.fault)
        case n.Lookup():
            return lookup(expr.table, expr.index, expr.base, expr.width)
        case n.Shift():
            return shift(expr.links, expr.which, expr.start)
        case n.Fill():
            return fill(expr.links, expr.which, expr.start, expr.through)
        case n.Cond():
            return cond(expr.test, expr.then, expr.otherwise)
    return expr
