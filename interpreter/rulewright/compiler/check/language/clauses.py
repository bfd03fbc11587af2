"""Checks a clause straight from its YAML: the way in for the section readers."""

from collections.abc import Mapping
from dataclasses import replace

from rulewright.compiler.check import types as t
from rulewright.compiler.check.builtins.flow import saying
from rulewright.compiler.check.language.context import Context, Needs, quoted
from rulewright.compiler.check.language.conversions import expect
from rulewright.compiler.check.language.folding import folded
from rulewright.compiler.check.language.formulas import check_formula
from rulewright.compiler.check.language.spelling import proofread
from rulewright.compiler.check.language.steps import check_block
from rulewright.compiler.check.model import Shown
from rulewright.compiler.check.values import Range, Scalar, Value
from rulewright.compiler.check.world import World
from rulewright.compiler.source.tree import Text, Tree, number_in
from rulewright.compiler.syntax import ast, parser
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import Reported


def context(world: World) -> Context:
    return Context(world, check_formula, check_block)


def formula(tree: Tree) -> ast.Expr:
    if isinstance(tree, Text) and "," in tree.value and number_in(tree.value) is not None:
        return ast.Number(tree.span, tree.number())  # `10,000` is clear when it stands alone
    return parser.formula(tree)


def question(cx: Context, tree: Tree, kind: t.Type) -> Scalar:
    node = formula(tree)
    with cx.world.report.attempt():
        return expect(replace(cx, needs=Needs()), node, kind)
    if cx.world.complete:
        proofread(cx, node)
    raise Reported


def function(cx: Context, tree: Tree, kind: t.Type, given: Mapping[str, t.Type]) -> n.Func:
    """A question about some named things, as a function of them."""
    params = {name: n.Local(name) for name in given}
    inner = cx.binding(**{name: Scalar(given[name], local) for name, local in params.items()})
    code = question(inner, tree, kind).code
    return n.Func("question", tuple(params.values()), code.width, (n.Return(code),))


def shown(cx: Context, node: ast.Expr, params: tuple[n.Local, ...]) -> Shown:
    return telling(cx, replace(cx, needs=Needs()).value(node), node.span, params)


def telling(cx: Context, value: Value, span: Span, params: tuple[n.Local, ...]) -> Shown:
    say = saying(cx, value, span, b.full(cx.world.players.size))
    return Shown(cx.world.messages[say.message], n.Func("text", params, 0, (say,)))


def steps(cx: Context, tree: Tree) -> n.Block:
    block = parser.script(tree)
    body = replace(cx, may_act=True, needs=Needs()).block(block)
    if cx.world.report:
        proofread(cx, block)
    return body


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
