"""Tests the invariants after a move."""

from rulewright.compiler.lowering import endings
from rulewright.compiler.model import ids
from rulewright.compiler.model.rules import Model
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.walk import walk_deep


def audit(model: Model, mid_commit: n.Expr) -> n.Func:
    player, number, steps = n.Local("player"), n.Local("move"), list[n.Stmt]()
    for invariant in model.invariants:
        nodes, applies, test = list(walk_deep(invariant.test)), list[n.Expr](), invariant.test
        if move := invariant.move:
            first, last = n.Const(move.base), n.Const(move.base + move.count - 1)
            applies += b.op("le", first, number), b.op("le", number, last)
            test = b.do(ids.decoded(move, number), test)
        elif any(isinstance(node, n.Before) for node in nodes):
            applies.append(b.op("le", b.ZERO, number))
        if any(isinstance(node, n.Load) and node.var in model.counters for node in nodes):
            applies.append(b.negate(b.load(model.turn.staged)))
        message = f"This should always hold, and it does not: {model.rules[invariant.rule].text}"
        broken = n.Fail(n.Fault("broken-invariant", message, invariant.span))
        steps.append(
            n.Scope(invariant.rule, b.when(b.all_of([*applies, b.negate(test)]), (broken,)))
        )
    return n.Func("audit", (player, number), 0, b.when(mid_commit, (), tuple(steps)))


def inspection(model: Model, audit: n.Func) -> n.Func:
    body = (n.Eval(b.call(audit, *audit.params)), *endings.rivals(model))
    return n.Func("inspect", audit.params, 0, body)
