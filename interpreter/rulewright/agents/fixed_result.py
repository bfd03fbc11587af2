"""Tells when every ending pays the same, so that only the score is left to play for.

It is a dependence analysis of each ending's `winner`, `loser` and `payoff`. What reads nothing from
the position can be worked out in any. So can a comparison of players who have one score between
them, provided that it is the score which is compared: callers try that on the games they play.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Failure
from rulewright.core.walk import children, walk
from rulewright.game import Game
from rulewright.game.internal import compiled

_COMPARISONS = {"joint_highest": 1, "joint_lowest": -1}  # the others are built on these


class FixedResult(NamedTuple):
    payoffs: tuple[int, ...]
    sign: int
    """1 if the endings would favour a higher score, -1 a lower one, 0 if they compare nothing."""


def _same_for_all(score: n.Func) -> bool:
    @cache
    def uses(func: n.Func, param: n.Local) -> bool:
        return any(needs(step, param) for step in func.body)

    def needs(node: n.Node, local: n.Local) -> bool:
        if isinstance(node, n.Call):
            given = zip(node.args, node.func.params, strict=True)
            return any(needs(arg, local) and uses(node.func, param) for arg, param in given)
        return node is local or any(needs(child, local) for child in children(node))

    return not uses(score, score.params[0])


def fixed_result(game: Game) -> FixedResult | None:
    model, engine, seats = compiled(game).model, compiled(game).engine, range(len(game.players))
    score, blank = model.score, engine.program.blank
    shared = len(seats) == 1 or (score and _same_for_all(score))
    results, sign = set[tuple[int, ...]](), 0

    def influences(code: n.Expr) -> Iterator[int]:
        """The sign of each comparison of such players, and 0 for whatever else is read."""
        funcs = [n.Func("", body=(n.Eval(code),))]
        for node in (node for func in funcs for node in walk(*func.body)):
            if isinstance(node, n.Load | n.HistoryCount):
                yield 0
            elif isinstance(node, n.Call) and node.func not in funcs:
                if shared and node.func.name in _COMPARISONS and node.width == len(seats):
                    yield _COMPARISONS[node.func.name]
                else:
                    funcs.append(node.func)

    def value(code: n.Expr) -> int:
        return engine.value(n.Func("result", (), code.width, (n.Return(code),)), blank)

    for ending in model.endings:
        paid = [b.call(ending.payoff, n.Const(seat)) for seat in seats] if ending.payoff else []
        named, side = ending.losers or ending.winners or b.ZERO, -1 if ending.losers else 1
        for influence in (each for code in (*paid, named) for each in influences(code)):
            if not influence:
                return None
            sign = influence * side
        try:
            who = value(named)
            by_side = (bool(who) * (side if who >> seat & 1 else -side) for seat in seats)
            results.add(tuple(map(value, paid) if paid else by_side))
        except Failure:
            return None
    return FixedResult(results.pop(), sign) if len(results) == 1 else None
