"""Loop-invariant code motion: works out before a loop whatever is the same on every pass.

An expression moves if it reads nothing that the loop writes, and can neither fail nor act, since
the loop might have made no pass at all. Inner loops have had their turn, and are left alone.
"""

from dataclasses import replace

from rulewright.compiler.optimiser.facts import Facts
from rulewright.core import nodes as n
from rulewright.core.effects import Places
from rulewright.core.walk import rebuilt

_TRIFLE = 2
_CHEAP = 40
"""Work. What a pass may not even need is hoisted only if it costs less than this."""


def hoisted(facts: Facts, loop: n.Loop | n.Each | n.Count) -> n.Block:
    hoister = _Hoister(facts)
    body = hoister.block(loop.body, facts.of(loop).writes, certain=True)
    return (*hoister.steps, replace(loop, body=body))


class _Hoister:
    def __init__(self, facts: Facts) -> None:
        self.steps: list[n.Stmt] = []
        self._facts = facts
        self._moved: set[n.Local] = set()

    def block(self, block: n.Block, changing: Places, certain: bool) -> n.Block:
        kept: list[n.Stmt] = []
        for step in block:
            match step:
                case n.Set(local, value) if local in self._facts.fixed and self._is_steady(
                    value, changing, certain
                ):
                    self.steps.append(step)
                    self._moved.add(local)
                case n.If(test, then, otherwise):
                    test = self._expr(test, changing, certain)
                    ways = (self.block(way, changing, False) for way in (then, otherwise))
                    kept.append(n.If(test, *ways))
                    certain = False
                case n.Scope(rule, body):
                    kept.append(n.Scope(rule, self.block(body, changing, certain)))
                case n.Loop() | n.Each() | n.Count():
                    kept.append(step)
                case _:
                    kept.append(rebuilt(step, lambda x, c=certain: self._expr(x, changing, c)))  # type: ignore[misc]
        return tuple(kept)

    def _is_steady(self, expr: n.Expr, changing: Places, certain: bool) -> bool:
        effects = self._facts.of(expr)
        return (
            (certain or effects.work < _CHEAP)
            and effects.reads & changing <= self._moved
            and self._facts.runs_anywhere(expr)
        )

    def _expr(self, expr: n.Expr, changing: Places, certain: bool) -> n.Expr:
        if self._facts.of(expr).work <= _TRIFLE:
            return expr
        if self._is_steady(expr, changing, certain):
            return self._facts.bind(expr, self.steps)
        match expr:
            case n.Speculate() | n.Before():
                return expr
            case n.Do(body, value):
                changing |= self._facts.of(*body).writes
                body = self.block(body, changing, certain)
                value = self._expr(value, changing, certain)
                return n.Do(body, value, expr.width) if body else value
            case n.Cond(test):
                return rebuilt(expr, lambda x: self._expr(x, changing, certain and x is test))
        return rebuilt(expr, lambda x: self._expr(x, changing, certain))
