"""Checks a clause straight from its YAML: the way in for the section readers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from rulewright.compiler.check.language.context import Context, Needs
from rulewright.compiler.check.language.conversions import expect, loaded
from rulewright.compiler.check.language.formulas import check_formula
from rulewright.compiler.check.language.misspellings import proofread
from rulewright.compiler.check.language.steps import check_block
from rulewright.compiler.check.language.wording import gated, saying
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.source.tree import Text, Tree, number_in
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import (
    Block,
    Error,
    Local,
    Phrase,
    Range,
    Scalar,
    Value,
    constant_of,
    members,
    use,
)
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import Reported, quoted

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")


def context(symbols: Symbols) -> Context:
    return Context(symbols, check_formula, check_block)


def formula(tree: Tree) -> ast.Expr:
    if isinstance(tree, Text) and "," in tree.value and number_in(tree.value) is not None:
        return ast.Number(tree.span, tree.number())  # `10,000` is clear when it stands alone
    return parser.formula(tree)


def question(cx: Context, tree: Tree, kind: t.Type) -> Scalar:
    """An error node, if it is faulty."""
    node = None
    with cx.symbols.report.attempt():
        node = formula(tree)
        return expect(replace(cx, needs=Needs()), node, kind)
    if node and cx.symbols.complete:
        proofread(cx, node)
    return Error(tree.span, kind)


def function(cx: Context, tree: Tree, kind: t.Type, given: Mapping[str, t.Type]) -> typed.Formula:
    """A question about some named things, as a function of them."""
    params = tuple(Local(*each) for each in given.items())
    inner = cx.binding({param.name: use(tree.span, param) for param in params})
    return typed.Formula(params, question(inner, tree, kind))


def text_of(cx: Context, node: ast.Expr, params: tuple[Local, ...]) -> typed.Text:
    inner = replace(cx, needs=Needs())
    if isinstance(node, ast.Choice) and getattr(node.otherwise, "name", "") == "none":
        shown = loaded(inner.value(node.then))
        if isinstance(shown, Scalar) and isinstance(shown.type, t.Int | t.Truth | t.Words):
            parts = gated(inner, expect(inner, node.test, t.TRUTH), (shown,))
            return telling(cx, Phrase(node.span, parts), node.span, params)
    return telling(cx, inner.value(node), node.span, params)


def telling(cx: Context, value: Value, span: Span, params: tuple[Local, ...]) -> typed.Text:
    return typed.Text(params, *saying(cx, value, span, members(span, cx.symbols.players)))


def steps(cx: Context, tree: Tree) -> Block:
    block = parser.script(tree)
    body = replace(cx, may_act=True, needs=Needs()).block(block)
    if cx.symbols.report:
        proofread(cx, block)
    return body


def known(cx: Context, value: Scalar, span: Span) -> int:
    if isinstance(value, Error):
        raise Reported
    found = constant_of(cx.symbols.folder.evaluated(value))
    if found is None:
        message = f"{quoted(span)} must be fixed before play: numbers and options, but no state."
        raise error(span, "not-constant", message)
    return found


def constant(cx: Context, tree: Tree, kind: t.Type) -> int:
    return known(cx, question(cx, tree, kind), tree.span)


def constant_range(cx: Context, tree: Tree) -> t.Int:
    value = cx.value(parser.formula(tree))
    if not isinstance(value, Range):
        raise error(tree.span, "type", "A range such as `1..6` is needed here.")
    low, high = (known(cx, end, tree.span) for end in (value.low, value.high))
    if low > high:
        raise error(tree.span, "wrong-value", f"This range is empty: it runs from {low} to {high}.")
    return t.Int(low, high)


def sides_of(cx: Context, tree: Tree) -> tuple[tuple[Span, typed.Text], ...]:
    """The values that explain why a test failed, of those that one position gives."""
    found: list[tuple[Span, typed.Text]] = []
    for side in _telling_parts(cx, parser.formula(tree)):
        with cx.symbols.tentatively() as faults:
            text = text_of(cx, side, ())
            found += [(side.span, text)] * (not faults)
    return tuple(found)


def _telling_parts(cx: Context, node: ast.Expr) -> list[ast.Expr]:
    """The sides of its comparisons that are worked out, not written out."""
    if isinstance(node, ast.Unary):
        return _telling_parts(cx, node.operand)
    if isinstance(node, ast.Binary) and node.operator in ("and", "or"):
        return [*_telling_parts(cx, node.left), *_telling_parts(cx, node.right)]
    if not (isinstance(node, ast.Binary) and node.operator in _COMPARISONS):
        return []
    return [
        side
        for side in (node.left, node.right)
        if isinstance(side, ast.Call | ast.Index | ast.Attribute)
        or (isinstance(side, ast.Binary) and side.operator != "..")
        or (
            isinstance(side, ast.Name)
            and side.name in (*cx.symbols.declared, *cx.symbols.library, "to_move")
        )
    ]
