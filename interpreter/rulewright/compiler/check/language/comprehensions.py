"""`x for x in things if test`, and the set that it makes between square brackets."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.compiler.check.language import bundles, odds
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    expect,
    loaded,
    mismatch,
    single,
)
from rulewright.compiler.check.language.loops import iterate, numbers_from
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import Block, Literal, Reduce, Scalar, Value, Yield, when
from rulewright.diagnostics.errors import Span

Each = Callable[[Context, Value, Span], Block]


def through(
    cx: Context,
    node: ast.Expr,
    each: Each,
    hint: t.Type | None = None,
    sources: list[Value] | None = None,
) -> Block:
    """Runs steps for each element of a collection, or of `x for x in ... if ...`. What each
    `for` goes through is added to `sources`."""
    if not isinstance(node, ast.Generator):
        return iterate(cx, cx.value(node), node.span, lambda c, value: each(c, value, node.span))

    def nested(cx: Context, clauses: tuple[ast.Clause, ...]) -> Block:
        if not clauses:
            return each(cx, cx.value(node.element, hint), node.element.span)
        clause = clauses[0]

        def body(inner: Context, element: Value) -> Block:
            inner = inner.naming(clause.name.name, clause.name.span, element)
            if not clause.condition:
                return nested(inner, clauses[1:])
            return when(expect(inner, clause.condition, t.TRUTH), nested(inner, clauses[1:]))

        source = cx.value(clause.source)
        if sources is not None:
            sources.append(source)
        return iterate(cx, source, clause.source.span, body)

    return nested(cx, node.clauses)


def reduced(cx: Context, span: Span, kind: t.Type, name: str, body: Block) -> Scalar:
    folder = cx.symbols.folder
    return folder.narrowed(folder.evaluated(Reduce(span, kind, name, body)))


def added_up(cx: Context, node: ast.Expr, key: t.Key) -> Scalar:
    """The bundle of all that the elements are or hold."""
    total = bundles.Total(cx, key, node.span)

    def add(inner: Context, value: Value, span: Span) -> Block:
        return total.add(converted(inner, value, total.type, span))

    return total.after(through(cx, node, add, total.type))


def gather(cx: Context, node: ast.Generator, expected: t.Type | None) -> Value:
    """`[x for x in ...]`: the set of all that the elements are or hold. It is a bundle where one
    is expected, where the elements are bundles, and where it picks some items out of one."""
    if key := t.bundled(expected):
        return added_up(cx, node, key)
    kinds, numeric = list[t.Many](), list[Span]()
    hint = expected if isinstance(expected, t.Many) else None

    def add(inner: Context, value: Value, span: Span) -> Block:
        if not (kinds or numeric):
            fits = hint and not bundles.is_bundle(loaded(value))
            first = (fits and hint and convert(inner, value, hint, span)) or single(
                inner, value, span
            )
            if isinstance(first.type, t.Int):
                numeric.append(span)
            elif isinstance(first.type, t.One | t.Many | t.Series):
                kinds.append(t.Many(first.type.domain))
            else:
                raise mismatch(value, "a number, cell, player, card or the like", span)
        return (Yield(span, converted(inner, value, kinds[0], span)),) if kinds else ()

    body = through(cx, node, add, hint, sources := list[Value]())
    picks = isinstance(node.element, ast.Name) and node.element.name == node.clauses[0].name.name
    picks = picks and not node.clauses[1:] and not cx.in_library  # `highest` picks kinds
    key = bundles.key_of(loaded(sources[0])) if picks else None
    if key := key or (t.bundled(kinds[0]) if kinds else None):
        return added_up(cx, node, key)
    made: Value = Literal(node.span, t.NOTHING, -1)
    if numeric:
        made = numbers_from(
            cx, lambda add: through(cx, node, lambda inner, each, _: add(inner, each)), numeric[0]
        )
    elif kinds:
        made = reduced(cx, node.span, kinds[0], "or", body)
    if picks:
        odds.note_list(cx.symbols, sources[0], made)
    return made
