"""The one operation that the searches of a board need, besides those on sets."""

from __future__ import annotations

from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.typed.nodes import Operation
from rulewright.core import build as b
from rulewright.core import nodes as n


@rule("follow", pure=True)
def _follow(tr: Translator, node: Operation, targets: tuple[int, ...], start: n.Expr) -> n.Expr:
    """All that a region leads to, given the set that each site leads to."""
    return b.shift([tr.shared(("follow", targets), lambda: n.Link(targets))], b.ZERO, start)
