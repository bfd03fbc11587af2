"""Calls of formulas, whose inputs are worked out only if they are needed (call by need).

That shows only where an input can fail. So an input that cannot, or that the formula is sure to
use (strictness analysis), is simply worked out first. For any other, the formula is written out in
place, with the input deferred to its first use. A small formula is always written out, so that its
constants fold.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.effects import Analysis
from rulewright.core.walk import children, is_plain, rebuilt, walk, walk_deep

_SMALL = 80  # nodes
_CHEAP = 6  # nodes; an input this small is repeated instead of kept
_BINDERS = (n.Set, n.Each, n.Count)


class Inliner:
    def __init__(self) -> None:
        self._formulas: dict[n.Func, n.Expr] = {}
        self._small: set[n.Func] = set()
        self._analysis = Analysis()
        self._needed: dict[tuple[n.Expr, n.Local], bool] = {}

    def define(self, func: n.Func, code: n.Expr) -> None:
        """Says that a function is this one formula, which changes nothing."""
        nodes = list(walk(code))
        if len(nodes) <= _SMALL and not any(isinstance(x, n.Do | n.Speculate) for x in nodes):
            self._small.add(func)
        self._formulas[func] = code

    def call(self, func: n.Func, args: Sequence[n.Expr]) -> n.Expr:
        code = self._formulas.get(func)
        deferred = self._deferred(func, code, args) if code else set()
        if code is None or not (deferred or func in self._small):
            return b.call(func, *args)
        nodes, steps, values = list(walk(code)), list[n.Stmt](), dict[n.Local, n.Expr]()
        in_order = not all(map(is_plain, args)) or func not in self._small
        for param, arg in zip(func.params, args, strict=True):
            once = func in self._small and nodes.count(param) == 1
            repeatable = once or (is_plain(arg) and sum(1 for _ in walk(arg)) <= _CHEAP)
            if param in deferred:
                values[param] = arg if repeatable else _on_demand(arg, steps)
            else:
                values[param] = arg if repeatable and not in_order else b.keep(arg, steps)
        own = (node.local for node in nodes if isinstance(node, _BINDERS))
        values |= {local: replace(local) for local in own}
        return b.do(tuple(steps), self._substituted(code, values))

    def _deferred(self, func: n.Func, code: n.Expr, args: Sequence[n.Expr]) -> set[n.Local]:
        pairs = zip(func.params, args, strict=True)
        unsure = [(p, arg) for p, arg in pairs if not b.is_atom(arg) and not self._needs(code, p)]
        found = {param for param, arg in unsure if self._analysis.of(arg).fails}
        # A step among the inputs, or a look at another position, makes the moment matter.
        if found and (
            any(self._analysis.of(arg).writes for arg in args)
            or any(isinstance(node, n.Speculate | n.Before) for node in walk_deep(code))
        ):
            return set()
        return found

    def _needs(self, code: n.Expr, param: n.Local) -> bool:
        if (code, param) not in self._needed:
            self._needed[code, param] = self._reaches(code, param)
        return self._needed[code, param]

    def _reaches(self, node: n.Node, param: n.Local) -> bool:
        parts: Sequence[n.Node] = children(node)
        match node:
            case n.Cond(test, then, otherwise):
                both = self._reaches(then, param) and self._reaches(otherwise, param)
                return both or self._reaches(test, param)
            case n.If() | n.Each() | n.Count() | n.Loop():
                parts = [part for part in parts if isinstance(part, n.Expr)]
            case n.Call(func, args) if code := self._formulas.get(func):
                parts = [
                    arg for p, arg in zip(func.params, args, strict=True) if self._needs(code, p)
                ]
        return node is param or any(self._reaches(part, param) for part in parts)

    def _substituted(self, node: Any, values: Mapping[n.Local, n.Expr]) -> Any:
        if isinstance(node, n.Local):
            return values.get(node, node)
        new = rebuilt(node, lambda child: self._substituted(child, values))
        if isinstance(new, _BINDERS):
            return replace(new, local=values[new.local])  # type: ignore[arg-type]
        return self.call(new.func, new.args) if isinstance(new, n.Call) else b.refolded(new)


def _on_demand(value: n.Expr, steps: list[n.Stmt]) -> n.Expr:
    known, kept = n.Local("known"), n.Local("kept", value.width)
    steps += n.Set(known, b.FALSE), n.Set(kept, n.Const(0, value.width))
    return b.do((n.If(known, (), (n.Set(kept, value), n.Set(known, b.TRUE))),), kept)
