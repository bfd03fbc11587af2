"""Inlining, constant and copy propagation, and the removal of dead code and needless checks.

It is one bottom-up walk of each function, callees first. A local that is set once is treated as in
SSA form: its value or its bounds stand wherever it is read. A check goes if those bounds show that
it cannot fail, and a call that depends on one member alone becomes a table.
"""

import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rulewright.compiler.optimiser import loops
from rulewright.compiler.optimiser.facts import ANY, Bounds, Facts
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.walk import children, rebuilt, walk
from rulewright.diagnostics import limits

_SMALL = 40
"""Nodes. A function this small is written out wherever it is called."""
_MEDIUM = 500
"""And one this small, where it is handed one member as a set: its steps become tables."""
_MOST_GROWTH = 20_000
_SMALL_STEP = n.HIGHEST // limits.FUEL // 2


class Optimiser:
    """Gives the optimised form of each function of one program, made when it is first wanted."""

    def __init__(self) -> None:
        self.facts = Facts()
        self.growth = 0
        self._begun: dict[n.Func, n.Func] = {}
        self._finished: set[n.Func] = set()
        self._sizes: dict[n.Func, int] = {}
        self._lock = threading.RLock()

    def __call__(self, func: n.Func) -> n.Func:
        if func not in self._finished:  # else a move need not wait for a thread that compiles
            with self._lock:
                if func not in self._begun:
                    with suppress(RecursionError):  # too deep to rewrite: it keeps its plain body
                        self._rewrite(func)
                    self._finished.add(func)
        return self._begun.get(func, func)

    def _rewrite(self, func: n.Func) -> None:
        # Until it is finished, a call of itself finds the plain body.
        self._begun[func] = optimised = replace(func, set_form=None)
        self._finished.add(optimised)  # met again when its caller is written out in place
        rewriter = _Rewriter(self, func)
        params = tuple(rewriter.local(param) for param in func.params)
        self.facts.fixed |= {params[i]: ANY for i, p in enumerate(func.params) if rewriter.once(p)}
        optimised.params, optimised.body = params, self.facts.needed(rewriter.block(func.body))
        optimised.set_form = func.set_form and self(func.set_form)
        nodes = list(walk(*optimised.body))
        returns = [node for node in nodes if isinstance(node, n.Return)]
        whole = optimised.set_form or func.reenters  # one that calls itself has no end to write out
        if not whole and (not returns or returns == [optimised.body[-1]]):
            self._sizes[optimised] = len(nodes)

    def size(self, optimised: n.Func) -> int:
        """Of a function that can be written out in place."""
        return self._sizes.get(optimised, _MOST_GROWTH)


@dataclass
class _Rewriter:
    """Rewrites one body. Every local gets a new one, so a body can be written out many times."""

    optimiser: Optimiser
    func: n.Func
    names: dict[n.Local, n.Expr] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.facts = self.optimiser.facts
        sets = [node for node in walk(*self.func.body) if isinstance(node, n.Set)]
        self._zeroed = Counter(x.local for x in sets if _is_zero(x.value))
        self._outside: set[n.Local] = set()
        """The locals from beyond the `Do` in hand."""
        self._settings = Counter((*self.func.params, *(node.local for node in sets)))

    def once(self, local: n.Local) -> bool:
        return self._settings[local] == 1

    def local(self, old: n.Local) -> n.Local:
        if not isinstance(new := self.names.get(old), n.Local):
            self.names[old] = new = n.Local(old.name, old.width)
        return new

    def block(self, block: n.Block) -> n.Block:
        steps: list[n.Stmt] = []
        for statement in block:
            steps += self._statement(statement)
            if steps and isinstance(steps[-1], n.Return | n.Break | n.Continue):
                break
        return tuple(steps)

    def _statement(self, node: n.Stmt) -> n.Block:
        match node:
            case n.Set():
                return self._set(node.local, self._expr(node.value))
            case n.If():
                test = self._test(node.test)
                if isinstance(test, n.Const):
                    return self.block(node.then if test.value else node.otherwise)
                then, otherwise = self.block(node.then), self.block(node.otherwise)
                if isinstance(test, n.Op) and test.name == "not" and otherwise:
                    test, then, otherwise = test.args[0], otherwise, then
                return (n.If(test, then, otherwise),)
            case n.Scope():
                body = self.block(node.body)
                plain = not any(isinstance(x, n.Each | n.Count | n.Call) for x in walk(*body))
                return body if plain and self.facts.of(*body).safe else (n.Scope(node.rule, body),)
            case n.Eval():
                return self._evaluated(self._expr(node.value))
            case n.Loop():
                return loops.improved(self.facts, n.Loop(self.block(node.body), node.span))
            case n.Each():
                members = self._expr(node.members)
                local, body = self._passes(node, (0, members.width - 1))
                return loops.improved(self.facts, n.Each(local, members, body))
            case n.Count():
                low, high = self._expr(node.low), self._expr(node.high)
                bounds = self.facts.bounds(low)[0], self.facts.bounds(high)[1]
                local, body = self._passes(node, (bounds[0], max(bounds)))
                return loops.improved(self.facts, n.Count(local, low, high, body))
        return (rebuilt(node, self._expr),)

    def _evaluated(self, value: n.Expr) -> n.Block:
        if isinstance(value, n.Do):
            return value.body + self._evaluated(value.value)
        return () if self.facts.of(value).idle else (n.Eval(value),)

    def _passes(self, loop: n.Each | n.Count, bounds: Bounds) -> tuple[n.Local, n.Block]:
        outer = self.names.pop(loop.local, None)
        local = self.local(loop.local)
        if not any(isinstance(x, n.Set) and x.local is loop.local for x in walk(*loop.body)):
            self.facts.fixed[local] = bounds
        body = self.facts.needed(self.block(loop.body))
        del self.names[loop.local]
        if outer:
            self.names[loop.local] = outer
        return local, body

    def _set(self, old: n.Local, value: n.Expr) -> n.Block:
        if not self.once(old):
            if old in self._outside:
                self.facts.shared.add(self.local(old))
            return (n.Set(self.local(old), self._unchecked(old, value)),)
        if self._is_light(value):
            self.names[old] = value
            return ()
        self.names.pop(old, None)
        self.facts.fixed[self.local(old)] = self.facts.bounds(value)
        return (n.Set(self.local(old), value),)

    def _unchecked(self, old: n.Local, value: n.Expr) -> n.Expr:
        """A total that grows from zero by small steps runs out of fuel before it overflows."""
        match value:
            case n.Op("add", [total, step]) if total is self.names.get(old):
                small = self.facts.lies_in(step, -_SMALL_STEP, _SMALL_STEP)
                if small and self._settings[old] == self._zeroed[old] + 1:
                    return replace(value, fault=None)
        return value

    def _is_light(self, value: n.Expr) -> bool:
        """Whether it is the same wherever it stands, and better repeated than kept."""
        match value:
            case n.Lookup(_, inner) | n.Op("bit", [inner]):
                return isinstance(inner, n.Local) and inner in self.facts.fixed
            case n.Op("add", [n.Local() as inner, n.Const()], 0, None):
                return inner in self.facts.fixed
        return isinstance(value, n.Const) or value in self.facts.fixed

    def _test(self, node: n.Expr) -> n.Expr:
        test = self._expr(node)
        if self.facts.bounds(test)[0] > 0 and self.facts.of(test).idle:
            return b.TRUE
        return test

    def _expr(self, node: n.Expr) -> n.Expr:
        facts = self.facts
        match node:
            case n.Const():
                return node
            case n.Local():
                return self.names[node]
            case n.Cond():
                test = self._test(node.test)
                if isinstance(test, n.Const):
                    return self._expr(node.then if test.value else node.otherwise)
                match self._expr(node.then), self._expr(node.otherwise):
                    case n.Const(1, 0), n.Const(0) if facts.lies_in(test, 0, 1):
                        return test
                    case n.Const(0, 0), n.Const(1):
                        return b.negate(test)
                    case then, otherwise:
                        return b.cond(test, then, otherwise)
            case n.Do() | n.Speculate():
                return self._enclosed(node)
            case n.Call():
                return self._call(self.optimiser(node.func), list(map(self._expr, node.args)))
        made: n.Expr = rebuilt(node, self._expr)
        match made := made if made is node else b.refolded(made):
            case n.RuleScope(_, value) if facts.of(value).safe and not any(
                isinstance(x, n.Each | n.Count | n.Call) for x in walk(value)
            ):
                return value
            case n.BoundsCheck(value, low, high) if facts.lies_in(value, low, high):
                return value
            case n.Op() if made.fault:
                low, high = facts.unchecked_bounds(made)
                return replace(made, fault=None) if n.LOWEST <= low <= high <= n.HIGHEST else made
            case n.Lookup(table, index, base, width) if len(rows := facts.rows(made)) < len(table):
                return b.lookup(rows, index, max(facts.bounds(index)[0], base), width)
        return made

    def _enclosed(self, node: n.Do | n.Speculate) -> n.Expr:
        outer = self.names, self._outside
        self.names, self._outside = dict(self.names), set(self.names)
        body, value = self.block(node.body), self._expr(node.value)
        self.names, self._outside = outer
        body = self.facts.needed(body, value)
        return b.do(body, value) if isinstance(node, n.Do) else n.Speculate(body, value, node.width)

    def _call(self, func: n.Func, args: list[n.Expr]) -> n.Expr:
        call = b.call(func, *args)
        if table := self._tabulated(call):
            return table
        size = self.optimiser.size(func)
        single = any(isinstance(arg, n.Op) and arg.name == "bit" for arg in args)
        if size > (_MEDIUM if single else _SMALL) or self.optimiser.growth > _MOST_GROWTH:
            return call
        self.optimiser.growth += size
        inner, steps = _Rewriter(self.optimiser, func), list[n.Stmt]()
        for param, arg in zip(func.params, args, strict=True):
            if isinstance(arg, n.Op) and arg.name == "bit" and not self._is_light(arg):
                member = n.Local("member")
                self.facts.fixed[member] = (-1, arg.width - 1)
                steps.append(n.Set(member, arg.args[0]))
                arg = b.bit(member, arg.width)
            steps += inner._set(param, arg)
        steps += inner.block(func.body)
        last = steps.pop() if steps and isinstance(steps[-1], n.Return) else None
        value = last.value if isinstance(last, n.Return) else n.Const(0, func.width)
        return b.do(self.facts.needed(steps, value), value)

    def _tabulated(self, call: n.Expr) -> n.Expr | None:
        """A call that depends on nothing but one member, as a table."""
        given = [arg for arg in children(call) if not isinstance(arg, n.Const)]
        match given:
            case [n.Op("bit", [member], width) as arg]:
                local = n.Local("member")
                general = rebuilt(call, lambda x: b.bit(local, width) if x is arg else x)
                table = self.facts.table(general, local, -1, width - 1)
                return b.lookup(table, member, -1, call.width) if table else None
        return None


def _is_zero(value: n.Expr) -> bool:
    return isinstance(value, n.Const) and value.value == 0
