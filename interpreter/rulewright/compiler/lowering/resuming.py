"""Turns functions that may pause into state machines, by stack unwinding and rewinding.

This is the transformation that Asyncify does for WebAssembly. To pause, each function on the way
out pushes its live locals, and the number of the call that it was in, onto a stack in the state. To
go on, the outermost is called again. Each pops its number, passes over all that stands before that
call, pops its locals and makes the call again. Neither the core nor the engines know of it.

Every such function also gains a first parameter: the rule in which it was called.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from rulewright.compiler.lowering.flattening import Flattener
from rulewright.compiler.model.pauses import REWINDING, UNWINDING, Questions, Stack
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.liveness import Liveness
from rulewright.core.walk import reachable, rebuilt, walk
from rulewright.diagnostics import limits

_LOST = n.Fault("bad-index", "These steps cannot go on from here.")


def pausing(roots: Collection[n.Func], *leaves: n.Func) -> set[n.Func]:
    """The functions under the roots that may pause."""
    callers: dict[n.Func, set[n.Func]] = {}
    for func in reachable(roots):
        for node in walk(*func.body):
            if isinstance(node, n.Call):
                callers.setdefault(node.func, set()).add(func)
    found = [*leaves, *roots]
    for func in found:
        found += callers.pop(func, ())
    return set(found)


class Resumable:
    """`by_hand` are the functions that unwind and rewind themselves, and keep no locals. The root
    may be called while the frames of those `beneath` are on the stack."""

    def __init__(
        self,
        root: n.Func,
        questions: Questions,
        by_hand: Collection[n.Func],
        beneath: Collection[n.Func],
    ) -> None:
        self._motion, self._rule = questions.motion, questions.rule
        funcs = pausing([root], questions.suspend, questions.wait)
        self._flat, order = Flattener(funcs), [each for each in reachable([root]) if each in funcs]
        self._copies = {f: replace(f, params=(self._rule, *f.params)) for f in order}
        self._bodies = {f: self._flat.block(f.body) for f in order if f not in by_hand}
        self._calls: dict[n.Stmt, int] = {}
        self._saved: dict[int, tuple[n.Local, ...]] = {}
        for body in self._bodies.values():
            self._number(body)
        self.stack = Stack(self._room([root, *beneath]), self._saved)
        for func, copy in self._copies.items():
            body = self._machine(func) if func in self._bodies else func.body
            copy.body = tuple(self._relinked(each, self._rule) for each in body)
        self.root = self._copies[root]

    def _sites(self, block: n.Block) -> list[n.Set]:
        """The calls that may pause, in the order in which they are written."""
        found: list[n.Set] = []
        for each in filter(self._flat.pauses, block):
            if isinstance(each, n.If):
                found += self._sites(each.then + each.otherwise)
            elif isinstance(each, n.Loop | n.Scope):
                found += self._sites(each.body)
            elif isinstance(each, n.Set):
                found.append(each)
        return found

    def _number(self, body: n.Block) -> None:
        liveness = Liveness()
        liveness.before(body)
        order = dict.fromkeys(node for node in walk(*body) if isinstance(node, n.Local))
        for site in self._sites(body):
            live = liveness.after[site] - {site.local, self._rule}
            self._calls[site] = len(self._calls) + 1
            self._saved[self._calls[site]] = tuple(each for each in order if each in live)

    def _room(self, roots: Collection[n.Func]) -> Mapping[int, int]:
        """For each width, the most slots in use at once: a longest path in the call graph."""
        edges: dict[n.Func, list[tuple[n.Func, Counter[int]]]] = {}
        for func in self._copies:
            callees = (x.func for x in walk(*func.body) if isinstance(x, n.Call))
            edges[func] = [(each, Counter()) for each in callees if each in self._copies]
            for site in self._sites(self._bodies.get(func, ())):
                assert isinstance(site.value, n.Call)
                frame = Counter([0, *(each.width for each in self._saved[self._calls[site]])])
                edges[func].append((site.value.func, frame))

        @cache
        def most(func: n.Func, effects: int) -> Counter[int]:
            found, left = Counter[int](), effects - func.reenters
            for callee, frame in edges.get(func, ()) if left >= 0 else ():
                found |= frame + most(callee, left)
            return found

        for effects in range(limits.EFFECTS):  # from the bottom, to spare Python's own stack
            for func in filter(lambda each: each.reenters, edges):
                most(func, effects)
        return sum((most(each, limits.EFFECTS + 1) for each in roots), Counter[int]()) | Counter(
            [0]
        )

    def _machine(self, func: n.Func) -> n.Block:
        sites, at = self._sites(body := self._bodies[func]), n.Local("at")
        if not sites:
            return body
        self._leave = n.Return(n.Const(0, func.width))
        first, last = self._calls[sites[0]], self._calls[sites[-1]]
        given = (x for site in sites for x in walk(site.value) if isinstance(x, n.Local))
        saved = (local for site in sites for local in self._saved[self._calls[site]])
        locals_ = [each for each in dict.fromkeys((*given, *saved)) if each not in func.params]
        popped = (*self.stack.popped([at], _LOST), n.Eval(b.checked(at, first, last, _LOST)))
        return (
            *(n.Set(each, n.Const(0, each.width)) for each in (at, *locals_)),
            n.If(self._is(REWINDING), popped),
            *self._block(body, at),
        )

    def _is(self, motion: int) -> n.Expr:
        return b.op("eq", b.load(self._motion), n.Const(motion))

    def _block(self, block: n.Block, at: n.Local) -> n.Block:
        """`at` is the call to get back to, or 0 once it has been reached."""
        steps, plain = list[n.Stmt](), list[n.Stmt]()
        last = next(filter(self._flat.pauses, reversed(block)), None)
        for statement in block:
            if not self._flat.pauses(statement):
                plain.append(statement)
                continue
            steps += (n.If(at, (), tuple(plain)),) if plain else ()
            plain, inner = [], self._statement(statement, at)
            steps += inner if statement is last else b.when(self._up_to((statement,), at), inner)
        return (*steps, *plain)

    def _up_to(self, block: n.Block, at: n.Local) -> n.Expr:
        sites = self._sites(block)
        return b.op("le", at, n.Const(self._calls[sites[-1]])) if sites else b.FALSE

    def _statement(self, node: n.Stmt, at: n.Local) -> n.Block:
        match node:
            case n.If(test, then, otherwise):
                test = b.cond(at, self._up_to(then, at), test)
                return (n.If(test, self._block(then, at), self._block(otherwise, at)),)
            case n.Loop() | n.Scope():
                return (replace(node, body=self._block(node.body, at)),)
        assert isinstance(node, n.Set)
        number = self._calls[node]
        saved = self._saved[number]
        left = (*self.stack.pushed([*saved, n.Const(number)], _LOST), self._leave)
        return (
            n.If(at, (*self.stack.popped(saved, _LOST), n.Set(at, b.ZERO))),
            node,
            n.If(self._is(UNWINDING), left),
        )

    def _relinked(self, node: Any, rule: n.Expr) -> Any:
        within = n.Const(node.rule) if isinstance(node, n.Scope) else rule
        node = rebuilt(node, lambda child: self._relinked(child, within))
        if isinstance(node, n.Call) and node.func in self._copies:
            return b.call(self._copies[node.func], rule, *node.args)
        return node
