"""Built-ins that count, add up and search."""

from collections.abc import Callable

from rulewright.compiler.check import types as t
from rulewright.compiler.check.builtins.table import Arguments, topic
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    expect,
    loaded,
    mismatch,
    natural,
    single,
    single_set,
)
from rulewright.compiler.check.language.folding import folded
from rulewright.compiler.check.language.loops import iterate, numbers_from
from rulewright.compiler.check.language.operators import arithmetic
from rulewright.compiler.check.values import Place, Scalar, Value, truth, typed
from rulewright.compiler.syntax import ast
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span

builtin = topic("Values and collections")
Step = Callable[[Context, Value, Span], n.Block]


def _through(
    cx: Context, node: ast.Expr, step: Step, until: n.Expr = b.FALSE, hint: t.Type | None = None
) -> n.Block:
    """Runs a step for each element of a collection, or of `x for x in ... if ...`."""
    if not isinstance(node, ast.Generator):
        return iterate(
            cx, cx.value(node), node.span, lambda c, v: step(c, v, node.span), until=until
        )

    def nested(cx: Context, clauses: tuple[ast.Clause, ...]) -> n.Block:
        if not clauses:
            return step(cx, cx.value(node.element, hint), node.element.span)
        clause = clauses[0]

        def body(inner: Context, element: Value) -> n.Block:
            inner = inner.binding(**{clause.name.name: element})
            test = expect(inner, clause.condition, t.TRUTH).code if clause.condition else b.TRUE
            return b.when(test, nested(inner, clauses[1:]))

        return iterate(cx, cx.value(clause.source), clause.source.span, body, until=until)

    return nested(cx, node.clauses)


def _result(cx: Context, kind: t.Type, local: n.Local, start: int, body: n.Block) -> Scalar:
    code = b.do((n.Set(local, n.Const(start, local.width)), *body), local)
    return typed(kind, folded(cx.world, code))


def gather(cx: Context, node: ast.Generator, expected: t.Type | None) -> Value:
    """`[x for x in ...]`: the set of all that the elements are or hold."""
    found, kinds, numeric = n.Local("found"), list[t.Many](), list[Span]()
    hint = expected if isinstance(expected, t.Many) else None

    def step(inner: Context, value: Value, span: Span) -> n.Block:
        if numeric:
            return ()
        if not kinds:
            kind = (hint and convert(inner, value, hint, span)) or single(inner, value, span)
            if isinstance(kind.type, t.Int):
                numeric.append(span)
                return ()
            if not isinstance(kind.type, t.One | t.Many):
                raise mismatch(value, "a number, cell, player, card or the like", span)
            kinds.append(t.Many(kind.type.domain))
            found.width = kind.type.domain.size
        return (n.Set(found, b.op("or", found, converted(inner, value, kinds[0], span).code)),)

    body = _through(cx, node, step, hint=hint)
    if numeric:
        return numbers_from(
            lambda add: _through(cx, node, lambda inner, each, _: add(inner, each)), numeric[0]
        )
    return _result(cx, kinds[0], found, 0, body) if kinds else Scalar(t.NOTHING, b.NONE)


def _as_set(a: Arguments) -> Scalar | None:
    """The argument as a set, where it is one or stands for one."""
    node = a.given["things"]
    if isinstance(node, ast.Generator):
        return None
    value = a.value("things")
    if isinstance(value, Place) and (
        value.is_list or (value.keys and not isinstance(value.variable.type, t.Truth))
    ):
        return None
    found = natural(a.cx, value, node.span)
    if found is None or not isinstance(found.type, t.One | t.Many):
        return None
    return single_set(a.cx, found, node.span)


def _holds(cx: Context, value: Value, span: Span) -> n.Expr:
    """Whether an element counts: a truth that is true, a set that is not empty, anything else."""
    match loaded(value):
        case Scalar(t.Truth(), code):
            return code
        case Scalar(t.Many(), code):
            return b.some(code)
        case Scalar(t.One(_, False), code):
            return b.op("le", b.ZERO, code)
    return b.TRUE


@builtin("true")
def _true(a: Arguments) -> Value:
    """Yes."""
    return truth(b.TRUE)


@builtin("false")
def _false(a: Arguments) -> Value:
    """No."""
    return truth(b.FALSE)


@builtin("none")
def _none(a: Arguments) -> Value:
    """No cell, player, card or other member. Using it as a real one is a fault."""
    return Scalar(t.NOTHING, b.NONE)


@builtin("any(things)")
def _any(a: Arguments) -> Value:
    """Whether a set or list holds anything, or a test holds for at least one:
    `any(cash[p] < 0 for p in players)`."""
    if members := _as_set(a):
        return truth(b.some(members.code))
    found = n.Local("found")
    body = _through(a.cx, a.given["things"], lambda *e: (n.Set(found, _holds(*e)),), found)
    return _result(a.cx, t.TRUTH, found, 0, body)


@builtin("all(tests)")
def _all(a: Arguments) -> Value:
    """Whether a test holds for every one: `all(seeds[h] == 0 for h in holes)`."""
    held = n.Local("held")

    def step(cx: Context, value: Value, span: Span) -> n.Block:
        return (n.Set(held, converted(cx, value, t.TRUTH, span).code),)

    return _result(a.cx, t.TRUTH, held, 1, _through(a.cx, a.given["tests"], step, b.negate(held)))


@builtin("count(things)")
def _count(a: Arguments) -> Value:
    """How many a set or list holds, or for how many a test holds."""
    if members := _as_set(a):
        return typed(t.Int(0, members.code.width), b.op("count", members.code))
    if not isinstance(a.given["things"], ast.Generator):
        value = a.value("things")
        if isinstance(value, Place) and value.is_list:
            return Scalar(t.Int(0, value.variable.capacity), places.length_of(value))
        if isinstance(value, Place) and value.variable.role == "heap":
            raise mismatch(value, "a set (to add up a heap, use `sum`)", a.at("things"))
    total = n.Local("total")

    def step(cx: Context, value: Value, span: Span) -> n.Block:
        return b.when(_holds(cx, value, span), (n.Set(total, b.op("add", total, b.ONE)),))

    return _result(a.cx, t.Int(0, n.HIGHEST), total, 0, _through(a.cx, a.given["things"], step))


@builtin("sum(numbers)")
def _sum(a: Arguments) -> Value:
    """The total of a variable over all its keys, of a list, or of `n for x in ...`."""
    total = n.Local("total")

    def step(cx: Context, value: Value, span: Span) -> n.Block:
        if isinstance(value, Place) and (value.keys or value.is_list):
            return iterate(cx, value, span, lambda inner, each: step(inner, each, span))
        added = arithmetic("add", Scalar(t.INT, total), converted(cx, value, t.INT, span), a.span)
        return (n.Set(total, added.code),)

    return _result(a.cx, t.INT, total, 0, _through(a.cx, a.given["numbers"], step))


def _extreme(a: Arguments, name: str) -> Value:
    if "other" in a.given:
        return arithmetic(name, a.typed("numbers", t.INT), a.typed("other", t.INT), a.span)
    best, seen, ranges = n.Local("best"), n.Local("seen"), list[t.Int]()

    def step(cx: Context, value: Value, span: Span) -> n.Block:
        each, steps = converted(cx, value, t.INT, span), list[n.Stmt]()
        assert isinstance(each.type, t.Int)
        ranges.append(each.type)
        code = b.keep(each.code, steps)
        return (
            *steps,
            n.Set(best, b.cond(seen, b.op(name, best, code), code)),
            n.Set(seen, b.TRUE),
        )

    body = (n.Set(seen, b.FALSE), *_through(a.cx, a.given["numbers"], step))
    ends = [0, *(end for each in ranges for end in (each.low, each.high))]
    return _result(a.cx, t.Int(min(ends), max(ends)), best, 0, body)


@builtin("min(numbers, other=none)")
def _min(a: Arguments) -> Value:
    """The smallest of two or more numbers, or of a list of them; 0 if there are none."""
    return _extreme(a, "min")


@builtin("max(numbers, other=none)")
def _max(a: Arguments) -> Value:
    """The largest of two or more numbers, or of a list of them; 0 if there are none."""
    return _extreme(a, "max")


def _end(a: Arguments, name: str) -> Value:
    if members := _as_set(a):
        assert isinstance(members.type, t.Many)
        return typed(t.One(members.type.domain), b.op(name, members.code))
    found, seen, kinds = n.Local("found"), n.Local("seen"), list[t.Type]()

    def step(cx: Context, value: Value, span: Span) -> n.Block:
        if not kinds:
            kinds.append(t.widened(single(cx, value, span).type))
            found.width = t.width_of(kinds[0])
        return n.Set(found, converted(cx, value, kinds[0], span).code), n.Set(seen, b.TRUE)

    body = _through(a.cx, a.given["things"], step, seen if name == "first" else b.FALSE)
    kind = kinds[0] if kinds else t.NOTHING
    return _result(a.cx, kind, found, t.blank(kind), (n.Set(seen, b.FALSE), *body))


@builtin("first(things)")
def _first(a: Arguments) -> Value:
    """The first of a set, in declared order, or of a list; `none` (or 0) if it is empty."""
    return _end(a, "first")


@builtin("last(things)")
def _last(a: Arguments) -> Value:
    """The last of a set or list. The last of an ordered pile is its top card."""
    return _end(a, "last")
