"""Declared state, and the tests that keep a key or a value in range."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed.nodes import (
    Block,
    Definition,
    For,
    Literal,
    Local,
    Operation,
    Place,
    Range,
    Scalar,
    Step,
    number,
    use,
)
from rulewright.core.nodes import HIGHEST, Fault
from rulewright.diagnostics.errors import Span
from rulewright.diagnostics.report import quoted


def sure(cx: Context, value: Scalar, span: Span) -> Scalar:
    """A member, which fails if it is none."""
    assert isinstance(value.type, t.One)
    if value.type.sure:
        return value
    domain = value.type.domain
    message = f"{quoted(span)} is none here, where a real {domain.name} is needed."
    bounds, fault = t.Int(0, domain.size - 1), Fault("none-used", message, span)
    return cx.op(span, t.One(domain, True), "checked", value, bounds, fault)


def bounded(
    cx: Context, value: Scalar, limit: t.Int, code: str, what: str, span: Span, advice: str = ""
) -> Scalar:
    """A number, which fails outside a range."""
    kind = value.type
    if isinstance(kind, t.Int) and limit.low <= kind.low <= kind.high <= limit.high:
        return value
    reach = f"at least {limit.low}" if limit.high == HIGHEST else f"{limit.low} to {limit.high}"
    fault = Fault(code, f"{what} must be {reach}, and here it would be {{}}.{advice}", span)
    return cx.op(span, limit, "checked", value, limit, fault)


def at_key(cx: Context, place: Place, key: Scalar, span: Span) -> Place:
    first = place.keys[0]
    if isinstance(first, t.Domain):
        key = sure(cx, key, span)
    else:
        key = bounded(cx, key, first, "bad-index", quoted(span), span)
    return replace(place, given=(*place.given, key))


def read(place: Place) -> Scalar:
    return Operation(place.span, place.variable.type, "read", (place,))


def length_of(place: Place) -> Scalar:
    return Operation(place.span, t.Int(0, place.variable.capacity), "length", (place,))


def item_at(place: Place, position: Scalar) -> Scalar:
    """The position counts from 0."""
    return Operation(place.span, place.variable.type, "item", (place, position))


def storable(cx: Context, place: Place, value: Scalar, span: Span) -> Scalar:
    kind = place.variable.type
    if isinstance(kind, t.Int):
        name = place.variable.name
        return bounded(
            cx, value, kind, "out-of-range", f"`{name}`", span, _too_late(cx, name, kind)
        )
    return value


def _too_late(cx: Context, name: str, limit: t.Int) -> str:
    """Advice for a number that ends the game at its limit, and may overrun it before the test."""

    def is_limit(node: ast.Expr) -> bool:
        if isinstance(node, ast.Name):  # an option or a definition may well be it
            return isinstance(cx.symbols.declared.get(node.name), Literal | Definition)
        return isinstance(node, ast.Number) and node.value in (limit.low, limit.high)

    for side, other in _ending_comparisons(cx):
        while isinstance(side, ast.Index):
            side = side.subject
        if isinstance(side, ast.Name) and side.name == name and is_limit(other):
            return (
                " Endings are tested only when a move is over. If the game should have ended by "
                f"now, call `test_endings()` after each change to `{name}`."
            )
    return ""


def _ending_comparisons(cx: Context) -> Iterator[tuple[ast.Expr, ast.Expr]]:
    """Their sides, each way round. They are as written, since they may be checked later."""
    nodes = list[ast.Node]()
    for rule in cx.symbols.document.rules:
        if "end" in rule.clauses and rule.name.value in cx.symbols.rules:
            with cx.symbols.apart():  # a fault is reported with its own rule
                nodes += ast.nodes_in(parser.formula(rule.clauses["end"]))
    for node in nodes:
        if isinstance(node, ast.Binary) and node.operator in ("==", "<=", ">="):
            yield from ((node.left, node.right), (node.right, node.left))


def pinned(cx: Context, place: Place, steps: list[Step]) -> Place:
    """The same place, with its keys worked out once."""
    return replace(place, given=tuple(cx.keep(key, steps) for key in place.given))


def all_keys(key: t.Key, span: Span) -> Range:
    low = t.lowest(key)
    return Range(span, number(span, low), number(span, low + key.size - 1))


def each_key(key: t.Key, span: Span, body: Callable[[Scalar], Block]) -> Block:
    local = Local("key", t.key_type(key))
    return (For(span, local, all_keys(key, span), body(use(span, local))),)


def each_within(cx: Context, place: Place, body: Callable[[Place], Block]) -> Block:
    """Runs a body for every single value or list under a place."""
    if not place.keys:
        return body(place)
    steps: list[Step] = []
    place = pinned(cx, place, steps)

    def inner(key: Scalar) -> Block:
        return each_within(cx, replace(place, given=(*place.given, key)), body)

    return (*steps, *each_key(place.keys[0], place.span, inner))
