"""Tests the invariants after a move."""

from typing import Any

from rulewright.compiler.lowering import endings
from rulewright.compiler.model import ids
from rulewright.compiler.model.pauses import FLOWING, Machine
from rulewright.compiler.model.rules import Model
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.walk import rebuilt, rewriter, walk_deep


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
    tests = n.Func("audit", (player, number), 0, b.when(mid_commit, (), tuple(steps)))
    return _after_pauses(model.machine, tests) if model.machine else tests


def _after_pauses(machine: Machine, tests: n.Func) -> n.Func:
    """Invariants wait for the steps to finish, and then look back to the move that began them."""
    q, slot = machine.questions, n.Local("slot")

    def from_copies(node: Any) -> Any:
        node = rebuilt(node, from_copies)
        if not isinstance(node, n.Before):
            return node
        read = {x.var for x in walk_deep(node) if isinstance(x, n.Load)}
        copied = (
            n.Count(slot, b.ZERO, n.Const(var.size - 1), (b.store(var, b.load(copy, slot), slot),))
            for var, copy in machine.earlier.items()
            if var in read
        )
        return n.Speculate(tuple(copied), node.value, node.width)

    def change(_: n.Func, copy: n.Func) -> None:
        copy.body = tuple(map(from_copies, copy.body))

    looks_back = any(isinstance(node, n.Before) for node in walk_deep(*tests.body))
    tested = n.Eval(
        b.call(rewriter(change)(tests) if looks_back else tests, tests.params[0], b.load(q.began))
    )
    due = b.any_of([b.negate(b.load(q.paused)), b.op("eq", b.load(q.flow), n.Const(FLOWING))])
    return n.Func("audit", tests.params, 0, (n.If(due, (tested,)),))


def inspection(model: Model, audit: n.Func) -> n.Func:
    body = (n.Eval(b.call(audit, *audit.params)), *endings.rivals(model))
    return n.Func("inspect", audit.params, 0, body)
