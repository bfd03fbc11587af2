"""Makes the pauses of one step come in the order in which they are written.

A built-in works its inputs out in whatever order suits it. So where a step has several pauses,
each is first given a `let` of its own, as far as that is sure to change nothing else.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.menus import is_built_in
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import Place

_PAUSES = ("choose", "may", "roll")
_ACTING = ("deal", "peek", "pop", "supposing", "afterwards")


def hoisted(cx: Context, step: ast.Stmt) -> tuple[list[ast.Let], ast.Stmt]:
    """The `let`s to run first, and the step with their names in place of its pauses."""
    lets: list[ast.Let] = []
    stopped = False  # at something that may change the game, or that might not be worked out

    def change(node: Any) -> Any:
        nonlocal stopped
        if stopped or not isinstance(node, tuple | ast.Node):
            return node
        if isinstance(node, tuple):
            return tuple(map(change, node))
        if isinstance(node, ast.Call) and any(is_built_in(cx, node, name) for name in _PAUSES):
            lets.append(ast.Let(node.span, ast.Name(node.span, f"answer {len(lets)}"), node))
            return lets[-1].name
        called = node.function.name if isinstance(node, ast.Call) else ""
        lazy = isinstance(node, ast.Choice | ast.Generator | ast.Method)
        stopped = lazy or called in _ACTING or getattr(node, "operator", "") in ("and", "or")
        new = replace(node, **{k: change(v) for k, v in vars(node).items() if k != "span"})
        stopped |= called in cx.symbols.declared or called in cx.locals
        return new

    if not (cx.may_act and isinstance(step, ast.Perform | ast.Assign | ast.Let | ast.If)):
        return [], step
    if isinstance(step, ast.Let) and step.name.name in cx.reassigned:
        return [], step  # it must stay itself, to be checked again if it comes to hold a set
    if isinstance(step, ast.Assign) and _sets_several(cx, step):
        return [], step  # its value is worked out for each
    part = step.test if isinstance(step, ast.If) else step
    if sum(getattr(each, "name", None) in _PAUSES for each in ast.nodes_in(part)) < 2:
        return [], step
    new = replace(step, test=change(part)) if isinstance(step, ast.If) else change(step)
    return (lets, new) if lets[1:] else ([], step)


def _sets_several(cx: Context, step: ast.Assign) -> bool:
    target, given = step.target, 0
    while isinstance(target, ast.Index):
        target, given = target.subject, given + 1
    place = cx.symbols.declared.get(getattr(target, "name", ""))
    return isinstance(place, Place) and given < len(place.keys)
