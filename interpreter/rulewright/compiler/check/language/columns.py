"""Calls of a table's column of steps or formulas, as in `card.effect()`."""

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import Value


def call(cx: Context, node: ast.Method, expected: t.Type | None) -> Value:
    raise NotImplementedError
