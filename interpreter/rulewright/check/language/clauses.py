"""Checks a clause straight from its YAML: the way in for the section readers."""

from dataclasses import replace

from rulewright.check import builtins as _builtins  # noqa: F401  (fills the table)
from rulewright.check import types as t
from rulewright.check.language.context import Context, Needs, quoted
from rulewright.check.language.conversions import expect
from rulewright.check.language.folding import folded
from rulewright.check.language.formulas import check_formula
from rulewright.check.language.steps import check_block
from rulewright.check.values import Range, Scalar
from rulewright.check.world import World
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span, error
from rulewright.source.tree import Text, Tree, number_in
from rulewright.syntax import parser


def context(world: World) -> Context:
    return Context(world, check_formula, check_block)


def question(cx: Context, tree: Tree, kind: t.Type) -> Scalar:
    if isinstance(tree, Text) and isinstance(kind, t.Int) and (plain := number_in(tree.value)):
        tree = Text(str(plain), tree.file, tree.start, tree.end)  # `10,000` is clear by itself
    return expect(replace(cx, needs=Needs()), parser.formula(tree), kind)


def steps(cx: Context, tree: Tree) -> n.Block:
    return replace(cx, may_act=True, needs=Needs()).block(parser.script(tree))


def known(cx: Context, code: n.Expr, span: Span) -> int:
    code = folded(cx.world, code)
    if not isinstance(code, n.Const):
        message = f"{quoted(span)} must be fixed before play: numbers and options, but no state."
        raise error(span, "not-constant", message)
    return code.value


def constant(cx: Context, tree: Tree, kind: t.Type) -> int:
    return known(cx, question(cx, tree, kind).code, tree.span)


def constant_range(cx: Context, tree: Tree) -> t.Int:
    value = cx.value(parser.formula(tree))
    if not isinstance(value, Range):
        raise error(tree.span, "type", "A range such as `1..6` is needed here.")
    low, high = (known(cx, end.code, tree.span) for end in (value.low, value.high))
    if low > high:
        raise error(tree.span, "wrong-value", f"This range is empty: it runs from {low} to {high}.")
    return t.Int(low, high)
