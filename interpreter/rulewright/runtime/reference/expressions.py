"""Turns core expressions into Python closures."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol, TypeAlias

from rulewright.core import nodes as n
from rulewright.core.operations import OPERATIONS, mix
from rulewright.core.program import Failure
from rulewright.runtime.reference.machine import Machine

Frame: TypeAlias = list[int]
Code: TypeAlias = Callable[[Machine, Frame], int]
"""An expression gives its value; a statement gives 0, or the signal of a jump."""


class Compiler(Protocol):
    def slot(self, local: n.Local) -> int: ...
    def offset(self, var: n.Var) -> int: ...
    def changed_by(self, trial: n.Speculate) -> list[slice] | None: ...
    def block(self, block: n.Block) -> Code: ...
    def function(self, func: n.Func) -> Code: ...


def expression(node: n.Expr, c: Compiler) -> Code:
    match node:
        case n.Const(value):
            return lambda m, f: value
        case n.Local():
            slot = c.slot(node)
            return lambda m, f: f[slot]
        case n.Load(var, n.Const(fixed)):
            place = c.offset(var) + fixed
            return lambda m, f: m.slots[place]
        case n.Load(var, n.Local() as local):
            start, slot = c.offset(var), c.slot(local)
            return lambda m, f: m.slots[start + f[slot]]
        case n.Load(var, index):
            start, at = c.offset(var), expression(index, c)
            return lambda m, f: m.slots[start + at(m, f)]
        case n.Lookup(table, n.Local() as local, base):
            slot = c.slot(local)
            return lambda m, f: table[f[slot] - base]
        case n.Lookup(table, index, base):
            at = expression(index, c)
            return lambda m, f: table[at(m, f) - base]
        case n.BoundsCheck():
            return _checked(expression(node.value, c), node.low, node.high, node.fault)
        case n.Op():
            code = _operation(node, c)
            return _checked(code, n.LOWEST, n.HIGHEST, node.fault, False) if node.fault else code
        case n.Cond():
            test, then = condition(node.test, c), expression(node.then, c)
            if isinstance(node.otherwise, n.Const):
                fallback = node.otherwise.value
                return lambda m, f: then(m, f) if test(m, f) else fallback
            otherwise = expression(node.otherwise, c)
            return lambda m, f: then(m, f) if test(m, f) else otherwise(m, f)
        case n.Shift([n.Link(groups=[(mask, distance)])], n.Const()):
            source = expression(node.start, c)
            if distance < 0:
                return lambda m, f: (source(m, f) & mask) >> -distance
            return lambda m, f: (source(m, f) & mask) << distance
        case n.Shift():
            steps = [link.step for link in node.links]
            which, source = expression(node.which, c), expression(node.start, c)
            return lambda m, f: steps[which(m, f)](source(m, f))
        case n.Fill():
            return _fill(node, c)
        case n.Call():
            return _call(c.function(node.func), [expression(arg, c) for arg in node.args])
        case n.Do():
            body, result = c.block(node.body), expression(node.value, c)
            return lambda m, f: body(m, f) or result(m, f)
        case n.Speculate():
            code = expression(n.Do(node.body, node.value, node.width), c)
            spans = c.changed_by(node)
            return _on_copy(code, False) if spans is None else _undone(code, spans)
        case n.Before():
            return _on_copy(expression(node.value, c), True)
        case n.RuleScope():
            return scoped(node.rule, expression(node.value, c))
        case n.HistoryCount(history):
            key = expression(node.key, c)
            return lambda m, f: m.histories[history].count(key(m, f))


def condition(node: n.Expr, c: Compiler) -> Code:
    """Code whose value matters only for being zero or not."""
    match node:
        case n.Op("ne", [value, n.Const(0)]):
            return expression(value, c)
    return expression(node, c)


def scoped(rule: int, code: Code) -> Code:
    def run(m: Machine, f: Frame) -> int:
        try:
            return code(m, f)
        except Failure as failure:
            for each in (failure, failure.endless):
                if each and each.rule is None:
                    each.rule = rule
            raise

    return run


def _checked(code: Code, low: int, high: int, fault: n.Fault, tell: bool = True) -> Code:
    def run(m: Machine, f: Frame) -> int:
        value = code(m, f)
        if low <= value <= high:
            return value
        raise Failure(fault, value if tell else 0)

    return run


def _operation(node: n.Op, c: Compiler) -> Code:
    first = expression(node.args[0], c)
    match node:
        # A member may be -1, by which Python will not shift, so these go one further and back.
        case n.Op("bit", [n.Local() as member]):
            slot = c.slot(member)
            return lambda m, f: 1 << f[slot] + 1 >> 1
        case n.Op("bit"):
            return lambda m, f: 1 << first(m, f) + 1 >> 1
        case n.Op("has", [_, n.Local() as member]):
            slot = c.slot(member)
            return lambda m, f: first(m, f) << 1 >> f[slot] + 1 & 1
        case n.Op("minus", [_, taken]):
            second = expression(taken, c)
            return lambda m, f: first(m, f) & ~second(m, f)
    if node.name == "mix":
        value, width = expression(node.args[1], c), node.args[1].width
        return lambda m, f: mix(first(m, f), value(m, f), width)
    apply = OPERATIONS[node.name]
    if len(node.args) == 1:
        return lambda m, f: apply(first(m, f))
    # Constants and locals are most operands; reading them in place saves a call each.
    match node.args:
        case (n.Local() as left, n.Const(constant)):
            slot = c.slot(left)
            return lambda m, f: apply(f[slot], constant)
        case (_, n.Const(constant)):
            return lambda m, f: apply(first(m, f), constant)
        case (_, n.Local() as right):
            slot = c.slot(right)
            return lambda m, f: apply(first(m, f), f[slot])
        case (n.Local() as left, right):
            slot, second = c.slot(left), expression(right, c)
            return lambda m, f: apply(f[slot], second(m, f))
    second = expression(node.args[1], c)
    return lambda m, f: apply(first(m, f), second(m, f))


def _fill(node: n.Fill, c: Compiler) -> Code:
    match node:
        case n.Fill([link], n.Const(), n.Op("bit", [member])) if link.rays:
            return _ray(link, expression(member, c), expression(node.through, c))
    steps = [link.step for link in node.links]
    which, start, through = (expression(e, c) for e in (node.which, node.start, node.through))

    def run(m: Machine, f: Frame) -> int:
        step, edge = steps[which(m, f)], start(m, f)
        left = allowed = through(m, f)
        while edge := step(edge) & left:
            left ^= edge
        return allowed ^ left

    return run


def _ray(link: n.Link, member: Code, through: Code) -> Code:
    rays, nearest = link.rays or (), OPERATIONS["first" if link.groups[0][1] > 0 else "last"]

    def run(m: Machine, f: Frame) -> int:
        ray = rays[member(m, f)]
        reached = ray & through(m, f)
        return reached & ~rays[nearest(ray ^ reached)]

    return run


def _call(function: Code, args: list[Code]) -> Code:
    if not args:
        return lambda m, f: function(m, [])
    if len(args) == 1:
        only = args[0]
        return lambda m, f: function(m, [only(m, f)])
    return lambda m, f: function(m, [arg(m, f) for arg in args])


def _on_copy(code: Code, before: bool) -> Code:
    def run(m: Machine, f: Frame) -> int:
        slots, trace = m.slots, m.trace
        m.slots, m.trace = list(m.before) if before else slots.copy(), None
        value = code(m, f)
        m.slots, m.trace = slots, trace
        return value

    return run


def _undone(code: Code, spans: list[slice]) -> Code:
    copying = _on_copy(code, False)

    def run(m: Machine, f: Frame) -> int:
        if type(m.slots) is not list:  # slots that guard secrets know how to copy themselves
            return copying(m, f)
        kept, trace, m.trace = [m.slots[span] for span in spans], m.trace, None
        value = code(m, f)
        for span, values in zip(spans, kept, strict=True):
            m.slots[span] = values
        m.trace = trace
        return value

    return run
