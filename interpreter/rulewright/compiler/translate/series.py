"""Some things in order, as one value. `types.Series` says how they are packed."""

from __future__ import annotations

from rulewright.compiler.model import types as t
from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.typed.nodes import Operation
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics import limits

_FULL = n.Fault("full-list", f"At most {limits.SERIES} things can be put in order at once.")


@rule("series length", pure=True)
def length(tr: Translator, node: Operation, kind: t.Series, series: n.Expr) -> n.Expr:
    return b.op("add", b.op("div", b.op("last", series), n.Const(kind.bits)), b.ONE)


@rule("series item", pure=True)
def item(
    tr: Translator, node: Operation, kind: t.Series, series: n.Expr, position: n.Expr
) -> n.Expr:
    """The position counts from 0, and is less than the length."""
    steps: list[n.Stmt] = []
    series, start = b.keep(series, steps), b.keep(b.op("mul", position, n.Const(kind.bits)), steps)
    total: n.Expr = b.NONE
    for bit in range(kind.bits):
        held = b.op("has", series, b.op("add", start, n.Const(bit)))
        total = b.op("add", total, b.op("mul", held, n.Const(1 << bit)))
    return b.do(tuple(steps), total)


@rule("series with", pure=True)
def appended(
    tr: Translator, node: Operation, kind: t.Series, series: n.Expr, member: n.Expr
) -> n.Expr:
    steps: list[n.Stmt] = []
    series, field = b.keep(series, steps), b.keep(b.op("add", member, b.ONE), steps)
    place = b.checked(length(tr, node, kind, series), 0, kind.capacity - 1, _FULL)
    start, parts = b.keep(b.op("mul", place, n.Const(kind.bits)), steps), [series]
    for bit in range(kind.bits):
        odd = b.op("mod", b.op("div", field, n.Const(1 << bit)), n.Const(2))
        parts.append(b.bit(b.cond(odd, b.op("add", start, n.Const(bit)), b.NONE), series.width))
    return b.do(tuple(steps), b.union(parts, series.width))
