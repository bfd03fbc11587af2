"""Works out, while loading, whatever does not depend on the state."""

from collections.abc import Sequence

from rulewright.compiler.check.types import Int, One, Type
from rulewright.compiler.check.world import World
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Failure
from rulewright.core.walk import walk
from rulewright.runtime.reference.machine import Machine
from rulewright.runtime.reference.statements import Functions

_STATEFUL = (n.Load, n.Store, n.Speculate, n.Before, n.HistoryCount, n.Say, n.Note)
_FUEL = 250_000  # for one formula; past it, the formula is left to run in play
_MOST_ROWS = 512


def is_pure(world: World, *roots: n.Node) -> bool:
    return not any(
        isinstance(node, _STATEFUL) or (isinstance(node, n.Call) and node.func not in world.pure)
        for node in walk(*roots)
    )


def _results(world: World, func: n.Func, calls: Sequence[list[int]]) -> list[int] | None:
    functions = world.memo.setdefault(Functions, Functions({}))
    assert isinstance(functions, Functions)
    fuel = min(_FUEL, world.folding_fuel)
    machine = Machine([], fuel=fuel - functions.fuel.weight(func) * len(calls))
    if machine.fuel < 0:
        return None
    try:
        return [+functions.get(func)(machine, args) for args in calls]
    except Failure:
        return None
    finally:
        world.folding_fuel -= fuel - machine.fuel


def folded(world: World, code: n.Expr) -> n.Expr:
    """A constant for code that reads nothing but its own locals."""
    if isinstance(code, n.Const) or not is_pure(world, code):
        return code
    nodes = list(walk(code))
    own = {node.local for node in nodes if isinstance(node, n.Set | n.Each | n.Count)}
    if any(isinstance(node, n.Local) and node not in own for node in nodes):
        return code
    results = _results(world, n.Func("constant", (), code.width, (n.Return(code),)), [[]])
    return n.Const(results[0], code.width) if results else code


def tabulated(world: World, func: n.Func, kinds: Sequence[Type]) -> n.Expr | None:
    """A pure function of at most one small argument, as a constant or a table."""
    match kinds:
        case []:
            results = _results(world, func, [[]])
            return n.Const(results[0], func.width) if results else None
        case [One(domain, sure)]:
            span = Int(0 if sure else -1, domain.size - 1)
        case [Int() as span]:
            pass
        case _:
            return None
    if span.size > _MOST_ROWS:
        return None
    results = _results(world, func, [[value] for value in range(span.low, span.high + 1)])
    return b.lookup(results, func.params[0], span.low, func.width) if results else None
