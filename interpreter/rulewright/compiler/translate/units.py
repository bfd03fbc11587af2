"""Units. Each has a slot that holds its cell, so the rest is found by going through them."""

from __future__ import annotations

from rulewright.compiler.model import types as t
from rulewright.compiler.translate.idioms import gather, gathered
from rulewright.compiler.translate.translator import Slot, Translator, rule
from rulewright.compiler.typed.nodes import Effect, Operation
from rulewright.core import build as b
from rulewright.core import nodes as n


@rule("cells of units")
def _cells_of(tr: Translator, node: Operation, cells: Slot, units: n.Expr) -> n.Expr:
    return gathered(units, t.width_of(node.type), lambda unit: b.load(cells.variable.var, unit))


@rule("units on")
def _units_on(tr: Translator, node: Operation, cells: Slot, region: n.Expr) -> n.Expr:
    """Given their owners and some players, it finds those players' units in the same way."""
    found, unit, steps = n.Local("found", t.width_of(node.type)), n.Local("unit"), list[n.Stmt]()
    there = b.op("has", b.keep(region, steps), b.load(cells.variable.var, unit))
    loop = n.Count(unit, b.ZERO, n.Const(found.width - 1), b.when(there, (gather(found, unit),)))
    return b.do((*steps, n.Set(found, n.Const(0, found.width)), loop), found)


@rule("put units", "destroy units")
def _put(
    tr: Translator, node: Effect, cells: Slot, destroyed: Slot, units: n.Expr, cell: n.Expr
) -> n.Block:
    unit, steps, gone = n.Local("unit"), list[n.Stmt](), destroyed.variable.var
    units, cell = b.keep(units, steps), b.keep(cell, steps)
    fate = b.op("or" if node.name == "destroy units" else "minus", b.load(gone), units)
    return (
        *steps,
        n.Each(unit, units, (b.store(cells.variable.var, cell, unit),)),
        b.store(gone, fate),
    )


@rule("deploy")
def _deploy(tr: Translator, node: Effect, cells: Slot, units: n.Expr, region: n.Expr) -> n.Block:
    left, cell, unit = n.Local("left", units.width), n.Local("cell"), n.Local("unit")
    message = "Too few of these units are in the reserve. `deploy` needs one for each cell."
    fault = n.Fault("none-used", message, node.span)
    each = (
        n.Set(unit, b.checked(b.op("first", left), 0, units.width - 1, fault)),
        n.Set(left, b.op("minus", left, b.bit(unit, units.width))),
        b.store(cells.variable.var, cell, unit),
    )
    return n.Set(left, units), n.Each(cell, region, each)
