"""What is known of code without running it: its effects, its bounds and its tables.

Bounds come from interval analysis, bottom-up through an expression. Only a local that is set in one
place has bounds of its own, so no fixed point is needed. A table comes from partial evaluation: the
reference engine runs a pure expression on every value of its one input.
"""

from collections.abc import Sequence
from itertools import product

from rulewright.core import nodes as n
from rulewright.core.effects import Analysis
from rulewright.core.operations import OPERATIONS
from rulewright.core.program import Failure
from rulewright.core.walk import walk
from rulewright.runtime.reference.machine import Machine
from rulewright.runtime.reference.statements import Functions

Bounds = tuple[int, int]
ANY: Bounds = (n.LOWEST, n.HIGHEST)
_TRUTHS = ("eq", "ne", "lt", "le", "not", "has")
_TABLE_WORK = 200_000  # for one table, so that loading stays quick


class Facts(Analysis):
    def __init__(self) -> None:
        super().__init__()
        self.fixed: dict[n.Local, Bounds] = {}
        """The locals that are set in one place only, and what each can be."""
        self._bounds: dict[n.Expr, Bounds] = {}
        self._functions = Functions({})

    def passes(self, loop: n.Count) -> float:
        return self.bounds(loop.high)[1] - self.bounds(loop.low)[0] + 1

    def bind(self, value: n.Expr, steps: list[n.Stmt]) -> n.Expr:
        """Evaluates a value once, as one of the steps, and gives what stands for it."""
        if isinstance(value, n.Const | n.Local):
            return value
        local = n.Local("known", value.width)
        self.fixed[local] = self.bounds(value)
        steps.append(n.Set(local, value))
        return local

    def needed(self, steps: Sequence[n.Stmt], *after: n.Node) -> n.Block:
        """The steps, less those that only set a local which nothing reads."""
        wanted, kept = self.of(*after).reads, []
        for step in reversed(steps):
            if not (self.is_binding(step) and self.of(step).writes.isdisjoint(wanted)):
                kept.append(step)
                wanted |= self.of(step).reads
        return tuple(reversed(kept))

    def is_binding(self, step: n.Stmt) -> bool:
        return isinstance(step, n.Set) and step.local in self.fixed and self.of(step.value).idle

    def bounds(self, expr: n.Expr) -> Bounds:
        if isinstance(expr, n.Local):
            return self.fixed.get(expr, ANY)
        if expr not in self._bounds:
            low, high = ANY if expr.width else self.unchecked_bounds(expr)
            self._bounds[expr] = max(low, n.LOWEST), min(high, n.HIGHEST)
        return self._bounds[expr]

    def lies_in(self, expr: n.Expr, low: int, high: int) -> bool:
        least, most = self.bounds(expr)
        return low <= least and most <= high

    def unchecked_bounds(self, expr: n.Expr) -> Bounds:
        """They may be past what 64 bits hold."""
        match expr:
            case n.Const(value):
                return value, value
            case n.Load(var):
                return var.low, var.high
            case n.Lookup():
                rows = self.rows(expr)
                return min(rows), max(rows)
            case n.BoundsCheck(value, low, high):
                least, most = self.bounds(value)
                return min(max(least, low), high), max(min(most, high), low)
            case n.Cond(_, then, otherwise):
                ends = self.bounds(then) + self.bounds(otherwise)
                return min(ends), max(ends)
            case n.Do() | n.Speculate() | n.RuleScope():
                return self.bounds(expr.value)
            case n.Op(name) if name in _TRUTHS:
                return 0, 1
            case n.Op("count", [members]):
                return 0, members.width
            case n.Op("first" | "last", [members]):
                return -1, members.width - 1
            case n.Op("mod", [_, divisor]) if self.bounds(divisor)[0] > 0:
                return 0, self.bounds(divisor)[1] - 1
            case n.Op("div", [_, divisor]) if self.bounds(divisor)[0] <= 0:
                return n.LOWEST, n.HIGHEST + 1
            case n.Op("add" | "sub" | "mul" | "div" | "min" | "max" as name, args):
                found = [OPERATIONS[name](*ends) for ends in product(*map(self.bounds, args))]
                return min(found), max(found)
        return ANY

    def rows(self, lookup: n.Lookup) -> tuple[int, ...]:
        """The part of its table that it can read."""
        low, high = (end - lookup.base for end in self.bounds(lookup.index))
        return lookup.table[max(low, 0) : max(high + 1, 0)] or lookup.table

    def runs_anywhere(self, expr: n.Expr) -> bool:
        """Whether it may be evaluated even where the tests around it would have kept it from it."""
        return self.of(expr).idle and all(map(self._in_range, walk(expr)))

    def _in_range(self, node: n.Node) -> bool:
        match node:
            case n.Load() | n.Store():
                return self.lies_in(node.index, 0, node.var.size - 1)
            case n.Lookup():
                return self.lies_in(node.index, node.base, node.base + len(node.table) - 1)
            case n.Shift() | n.Fill():
                return self.lies_in(node.which, 0, len(node.links) - 1)
        return not isinstance(node, n.Before)

    def table(self, expr: n.Expr, local: n.Local, low: int, high: int) -> tuple[int, ...] | None:
        """Its value for each value of a local, if it depends on nothing else."""
        effects = self.of(expr)
        if not (effects.idle and effects.reads <= {local}):
            return None
        if effects.work * (high - low + 1) > _TABLE_WORK:
            return None
        run = self._functions.once(n.Func("table", (local,), expr.width, (n.Return(expr),)))
        machine = Machine([])
        try:
            return tuple([+run(machine, [value]) for value in range(low, high + 1)])
        except (Failure, LookupError, ArithmeticError, ValueError):  # a value it is never given
            return None
