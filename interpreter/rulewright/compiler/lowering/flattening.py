"""Brings every call that may pause out of the formula or loop that it stands in.

The result is in A-normal form as far as those calls go: each is a whole `Set`, its arguments are
locals or constants, and the only things around it are `If`, `Loop` and `Scope`. Whatever was worked
out before such a call is kept in a local, so the order of evaluation is unchanged.
"""

from collections.abc import Container
from dataclasses import replace

from rulewright.compiler.model.pauses import MEMBERS_LEFT, NEXT_NUMBER
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.walk import N, children, rebuilt


class Flattener:
    def __init__(self, pausing: Container[n.Func]) -> None:
        self._pausing = pausing
        self._known: dict[n.Node, bool] = {}

    def pauses(self, node: n.Node) -> bool:
        """A pause within a `Speculate` ends only the trial."""
        if node not in self._known:
            own = isinstance(node, n.Call) and node.func in self._pausing
            inner = not isinstance(node, n.Speculate) and any(map(self.pauses, children(node)))
            self._known[node] = own or inner
        return self._known[node]

    def block(self, block: n.Block) -> n.Block:
        steps: list[n.Stmt] = []
        for statement in block:
            self._statement(statement, steps)
        return tuple(steps)

    def _statement(self, node: n.Stmt, steps: list[n.Stmt]) -> None:
        if not self.pauses(node):
            steps.append(node)
            return
        match node:
            case n.If(test, then, otherwise):
                test = self._value(test, steps)
                steps.append(n.If(test, self.block(then), self.block(otherwise)))
            case n.Loop() | n.Scope():
                steps.append(replace(node, body=self.block(node.body)))
            case n.Each(local, members, body):
                left = self._held(members, steps, MEMBERS_LEFT)
                taken = n.Set(left, b.op("minus", left, b.bit(local, left.width)))
                head = n.If(b.some(left), (), (n.Break(),)), n.Set(local, b.op("first", left))
                steps.append(n.Loop((*head, taken, *self.block(body))))
            case n.Count(local, low, high, body):
                coming, last = self._held(low, steps, NEXT_NUMBER), self._held(high, steps, "last")
                head = n.If(b.op("lt", last, coming), (n.Break(),)), n.Set(local, coming)
                onward = n.Set(coming, b.op("add", coming, b.ONE))
                steps.append(n.Loop((*head, onward, *self.block(body))))
            case _:
                steps.append(self._with_operands(node, steps))

    def _value(self, node: n.Expr, steps: list[n.Stmt]) -> n.Expr:
        if not self.pauses(node):
            return node
        result = n.Local("result", node.width)
        match node:
            case n.Do(body, value):
                steps += self.block(body)
                return self._value(value, steps)
            case n.Cond(test, one, other):
                self._statement(n.If(test, (n.Set(result, one),), (n.Set(result, other),)), steps)
            case n.RuleScope(rule, value):
                self._statement(n.Scope(rule, (n.Set(result, value),)), steps)
            case n.Call(func, args) if func in self._pausing:
                given = (a if isinstance(a, n.Const) else self._held(a, steps) for a in args)
                steps.append(n.Set(result, b.call(func, *given)))
            case _:
                return self._with_operands(node, steps)
        return result

    def _with_operands(self, node: N, steps: list[n.Stmt]) -> N:
        later = [sum(map(self.pauses, children(node)))]

        def operand(child: n.Expr) -> n.Expr:
            later[0] -= self.pauses(child)
            if later[0] and not isinstance(child, n.Const):
                return self._held(child, steps)
            return self._value(child, steps)

        return rebuilt(node, operand)

    def _held(self, value: n.Expr, steps: list[n.Stmt], name: str = "held") -> n.Local:
        value = self._value(value, steps)
        steps.append(n.Set(local := n.Local(name, value.width), value))
        return local
