"""`highest(x for each in things)`: a formula that is handed to the library, as a closure."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from rulewright.compiler.check.language.bundles import is_bundle
from rulewright.compiler.check.language.comprehensions import gather
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import (
    converted,
    expect,
    mismatch,
    single_set,
    type_of,
)
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import Definition, Local, Measure, Scalar, Set, Value, use
from rulewright.diagnostics.errors import Span, error


def inputs(cx: Context, definition: Definition, given: Mapping[str, ast.Expr]) -> list[Value]:
    """Where a library's definition takes a `measure` and `among`, one `for` may give them both.
    Otherwise there are none."""
    names, node = [each.name.name for each in definition.parameters], given.get("measure")
    compares = definition.library and names == ["measure", "among"]
    if not (compares and isinstance(node, ast.Generator)):
        return []
    clause, *more = node.clauses
    if more or "among" in given:
        form = f"`{definition.name}(count(hand[p]) for p in players)`"
        message = f"One `for` says what is compared, with no other and no `among`, as in {form}."
        raise error(node.span, "arguments", message)
    among, at = gather(cx, replace(node, element=clause.name), None), clause.source.span
    kind = type_of(among)
    if not isinstance(kind, t.Many) or isinstance(t.bundled(kind), t.Int):
        raise mismatch(cx.value(clause.source), "a set of players, cards, cells or rows", at)
    domain = t.bundled(kind) or kind.domain
    each = Local(clause.name.name, t.key_type(domain), mutable=True)
    inner = replace(cx, may_act=False).naming(each.name, clause.name.span, use(at, each))
    measure = Measure(node.span, each, expect(inner, node.element, t.INT))
    return [measure, single_set(cx, among, at) if is_bundle(among) else among]


def asked(cx: Context, measure: Measure, thing: Value, span: Span) -> Scalar:
    given = Set(span, measure.each, converted(cx, thing, measure.each.type, span))
    return cx.after([given], measure.value)
