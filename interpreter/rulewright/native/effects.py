"""What a piece of core code may do, so that native code pays only for that."""

import math
from dataclasses import dataclass, field

from rulewright.core import nodes as n
from rulewright.core.fuel import Fuel
from rulewright.core.walk import children, reachable, walk


@dataclass
class Effects:
    reads: dict[n.Var, None] = field(default_factory=dict)
    writes: dict[n.Var, None] = field(default_factory=dict)
    """Dictionaries, to keep an order and so make the same code in every run."""
    fails: bool = False
    loops: bool = False
    notes: bool = False

    def absorb(self, other: "Effects") -> None:
        self.reads |= other.reads
        self.writes |= other.writes
        self.fails |= other.fails
        self.loops |= other.loops
        self.notes |= other.notes


class Analysis:
    """Remembers what it finds of each function of one program."""

    def __init__(self) -> None:
        self.fuel = Fuel()
        self._own: dict[n.Func, Effects] = {}
        self._deep: dict[n.Func, Effects] = {}
        self._bounds: dict[n.Func, float] = {}

    def of(self, *roots: n.Node) -> Effects:
        effects = _direct(roots)
        for node in walk(*roots):
            if isinstance(node, n.Call):
                effects.absorb(self.of_func(node.func))
        return effects

    def of_func(self, func: n.Func) -> Effects:
        if func not in self._deep:
            effects = Effects()
            for other in reachable([func]):
                if other not in self._own:
                    self._own[other] = _direct(other.body)
                effects.absorb(self._own[other])
            self._deep[func] = effects
        return self._deep[func]

    def most_fuel(self, func: n.Func) -> float:
        """The most that a call can burn. Code that cannot run dry need not count."""
        if func not in self._bounds:
            self._bounds[func] = math.inf  # what a recursive call finds
            self._bounds[func] = sum(map(self._burns, func.body))
        return self._bounds[func]

    def _burns(self, node: n.Node) -> float:
        inside = sum(map(self._burns, children(node)))
        match node:
            case n.Call():
                return inside + self.most_fuel(node.func)
            case n.Each():
                return max(node.members.width, 1) * (inside + self.fuel.cost(node))
            case n.Count(_, n.Const(low), n.Const(high)):
                return max(high - low + 1, 1) * (inside + self.fuel.cost(node))
            case n.Count() | n.Loop():
                return math.inf
        return inside


def _direct(roots: tuple[n.Node, ...]) -> Effects:
    effects = Effects()
    for node in walk(*roots):
        match node:
            case n.Load():
                effects.reads[node.var] = None
            case n.Store():
                effects.writes[node.var] = None
            case n.Op():
                effects.fails |= node.fault is not None
            case n.Within() | n.Fail() | n.Probe() | n.Before():  # these two, if they spill
                effects.fails = True
            case n.Loop() | n.Each() | n.Count():
                effects.loops = True
            case n.Note():
                effects.notes = True
    return effects
