"""Effect analysis: the ground on which core code is moved, dropped or compiled lean.

Each node's summary is the union of its children's and its own, and a call takes its function's. It
is flow-insensitive, so it says what code may do on any path. Recursion counts as endless work.
"""

import math
from typing import NamedTuple, TypeAlias

from rulewright.core import nodes as n
from rulewright.core.walk import children, walk_deep

Places: TypeAlias = frozenset[n.Var | n.Local]
HISTORIES = n.Var("histories")
"""Stands for them all among the places that code reads and writes."""
_NOWHERE: Places = frozenset()
_MOST_WORK = 1_000_000  # past this, code might be what runs out of fuel
_FILL_WORK = 50


class Effects(NamedTuple):
    reads: Places = _NOWHERE
    writes: Places = _NOWHERE
    """What outlasts the code: neither the locals of a `Do`, nor the state of a `Speculate`."""
    fails: bool = False
    """Other than for want of fuel."""
    tells: bool = False
    """It notes a rule, says something or offers a move."""
    saved: Places = _NOWHERE
    """The variables that it changes for a while, and puts back."""
    work: float = 0
    """Roughly the most nodes that it can run."""

    @property
    def safe(self) -> bool:
        """It cannot raise a fault."""
        return not self.fails and self.work <= _MOST_WORK

    @property
    def idle(self) -> bool:
        """Nothing but its value shows that it ran."""
        return self.safe and not self.writes and not self.tells


class Analysis:
    """Remembers what it finds. Functions must have their bodies by the time that it is asked."""

    def __init__(self) -> None:
        self.shared: set[n.Local] = set()
        """Locals that a `Do` sets for the code around it. Whoever moves code must name them."""
        self._nodes: dict[n.Node, Effects] = {}
        self._funcs: dict[n.Func, Effects] = {}
        self._open: set[n.Func] = set()

    def of(self, *nodes: n.Node) -> Effects:
        reads = writes = saved = _NOWHERE
        fails = tells = False
        work = 0.0
        for node in nodes:
            found = self._nodes.get(node)
            if found is None:
                found = self._nodes[node] = self._find(node)
            if len(nodes) == 1:
                return found
            reads, writes = _both(reads, found.reads), _both(writes, found.writes)
            fails, tells = fails or found.fails, tells or found.tells
            saved, work = _both(saved, found.saved), work + found.work
        return Effects(reads, writes, fails, tells, saved, work)

    def of_func(self, func: n.Func) -> Effects:
        if func in self._open:
            return self._funcs.get(func) or self._at_worst(func)
        if func not in self._funcs:
            self._open.add(func)
            try:
                found = self.of(*func.body)
            finally:
                self._open.remove(func)
            self._funcs[func] = found._replace(reads=_vars(found.reads), writes=_vars(found.writes))
        return self._funcs[func]

    def _at_worst(self, func: n.Func) -> Effects:
        """For a function that calls itself: it may do whatever stands anywhere under it."""
        nodes = list(walk_deep(*func.body))
        writes = frozenset(node.var for node in nodes if isinstance(node, n.Store))
        reads = frozenset(node.var for node in nodes if isinstance(node, n.Load))
        if any(isinstance(node, n.HistoryCount) for node in nodes):
            reads |= {HISTORIES}
        found = self._funcs[func] = Effects(reads, writes, True, True, writes, math.inf)
        return found

    def passes(self, loop: n.Count) -> float:
        """The most that it can make."""
        if isinstance(loop.low, n.Const) and isinstance(loop.high, n.Const):
            return loop.high.value - loop.low.value + 1
        return math.inf

    def _find(self, node: n.Node) -> Effects:
        reads, writes, fails, tells, saved, work = self.of(*children(node))
        match node:
            case n.Const():
                work -= 1
            case n.Local():
                reads = frozenset([node])
            case n.Op():
                fails = fails or node.fault is not None
            case n.Load():
                reads |= {node.var}
            case n.Set():
                writes |= {node.local}
            case n.Store():
                writes |= {node.var}
            case n.BoundsCheck() | n.Fail():
                fails = True
            case n.Note() | n.Say() | n.Offer() | n.OfferAll() | n.Retract():
                tells = True
            case n.Shift():
                work += max(len(link.groups) for link in node.links)
            case n.Fill():
                work += _FILL_WORK
            case n.HistoryCount():
                reads |= {HISTORIES}
            case n.Remember() | n.Forget():
                writes |= {HISTORIES}
            case n.Call():
                called = self.of_func(node.func)
                reads, writes, work = (
                    reads | called.reads,
                    writes | called.writes,
                    work + called.work,
                )
                fails, tells = fails or called.fails, tells or called.tells
                saved |= called.saved
            case n.Do() | n.Speculate() | n.Before():
                state = _vars(writes)
                own = writes - state - self.shared
                reads, writes = reads - own, writes - own
                if not isinstance(node, n.Do):
                    saved |= state | _vars(reads) if isinstance(node, n.Before) else state
                    writes, tells = writes - state, False
            case n.Each():
                writes, work = writes | {node.local}, work * max(node.members.width, 1)
            case n.Count():
                writes, work = writes | {node.local}, max(work, 1) * max(self.passes(node), 1)
            case n.Loop():
                work = math.inf
        return Effects(reads, writes, fails, tells, saved, work + 1)


def _both(one: Places, other: Places) -> Places:
    """Most are empty, and then no new set need be made."""
    return one | other if one and other else one or other


def _vars(places: Places) -> Places:
    return frozenset(place for place in places if isinstance(place, n.Var))
