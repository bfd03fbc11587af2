"""`sides.top` and `corners.top_left`."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.index import Symbol
from rulewright.compiler.typed.nodes import Value, member, members
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import listing


def parts(cx: Context, which: str, span: Span) -> Mapping[str, int]:
    topology = cx.symbols.need_board(span).topology
    if found := topology.sides if which == "sides" else topology.tips:
        return found
    message = f"Only a `grid` that does not wrap has `{which}`. Name the cells under `regions`."
    raise error(span, "board", message)


def named_part(cx: Context, node: ast.Attribute) -> Value | None:
    symbols, subject, name = cx.symbols, node.subject, node.name.name
    if not (isinstance(subject, ast.Name) and subject.name in ("sides", "corners")):
        return None
    own = subject.name in (*cx.locals, *symbols.declared, *symbols.broken)
    if not symbols.board or own or any(subject.name in each.named for each in symbols.domains):
        return None
    found, cells = parts(cx, subject.name, subject.span), symbols.board.cells
    if name not in found:
        if subject.name == "corners" and name in ("edges", "vertices", "block"):
            return None
        message = f"The {subject.name} of this board are {listing(f'`{n}`' for n in found)}."
        raise error(node.name.span, "unknown-name", message)
    symbols.mention(subject.span, Symbol(subject.name, "built-in", None), uses=True)
    if subject.name == "corners" and found[name].bit_count() == 1:
        return member(node.span, cells, found[name].bit_length() - 1)
    return members(node.span, cells, found[name])
