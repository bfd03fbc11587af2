"""A whole list at once."""

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import Block, Place


def assigned(cx: Context, target: Place, source: ast.Expr) -> Block:
    raise NotImplementedError
