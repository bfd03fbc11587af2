"""How each `Reduce` joins what its body yields."""

from collections.abc import Callable
from typing import NamedTuple

from rulewright.compiler.model import types as t
from rulewright.compiler.typed import nodes as tree
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.report import quoted


class Reduction(NamedTuple):
    start: n.Block
    add: Callable[[n.Expr], n.Block]
    until: n.Expr
    """When there is no need to go on."""
    result: n.Expr


def overflow(node: tree.Node) -> n.Fault:
    return n.Fault("overflow", f"{quoted(node.span)} gives a number too large to hold.", node.span)


def reduction(node: tree.Reduce) -> Reduction:
    found, seen = n.Local(node.name, t.width_of(node.type)), n.Local("seen")
    blank = 1 if node.name == "all" else t.blank(node.type)
    start: n.Block = (n.Set(found, n.Const(blank, found.width)),)

    def add(value: n.Expr) -> n.Block:
        match node.name:
            case "any" | "all":
                return (n.Set(found, value),)
            case "count":
                return b.when(value, (n.Set(found, b.op("add", found, b.ONE)),))
            case "sum":
                fault = None if isinstance(value, n.Const) and not value.value else overflow(node)
                return (n.Set(found, b.op("add", found, value, fault=fault)),)
            case "or" | "mix":
                return (n.Set(found, b.op(node.name, found, value)),)
            case "first" | "last":
                return n.Set(found, value), n.Set(seen, b.TRUE)
        steps: list[n.Stmt] = []
        value = b.keep(value, steps)
        best = b.cond(seen, b.op(node.name, found, value), value)
        return (*steps, n.Set(found, best), n.Set(seen, b.TRUE))

    if node.name in ("min", "max", "first", "last"):
        start += (n.Set(seen, b.FALSE),)
    until = {"any": found, "all": b.negate(found), "first": seen}.get(node.name, b.FALSE)
    return Reduction(start, add, until, found)
