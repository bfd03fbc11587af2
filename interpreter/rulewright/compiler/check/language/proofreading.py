"""Proofreads a clause or a definition, in which a `cost` may name a column of the board."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.compiler.check.language import misspellings
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.syntax import ast

_COSTED = ("distance", "reach", "longest_trail")


def proofread(cx: Context, root: ast.Node | ast.Block, inputs: Iterable[str] = ()) -> None:
    columns = cx.symbols.board.cells.columns if cx.symbols.board else {}
    costs = (
        word.name
        for call in ast.nodes_in(root)
        if isinstance(call, ast.Call) and call.function.name in _COSTED
        for _, word in call.arguments
        if isinstance(word, ast.Name) and word.name in columns
    )
    misspellings.proofread(cx, root, (*inputs, *costs))
