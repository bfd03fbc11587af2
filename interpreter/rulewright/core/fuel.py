"""What running code costs. Both engines charge by this, so both run dry at one point.

The charging is static, as with gas metering: a loop pays before each pass for the longest path
through its body, so straight code needs no counter. `most` is a worst-case bound on a whole call.
"""

import math

from rulewright.core import nodes as n
from rulewright.core.effects import Analysis
from rulewright.core.walk import children

_LOOPS = (n.Loop, n.Each, n.Count)
_SPECULATION = 50
_HISTORY_COUNT = 1000  # it may go through a whole game's keys
_HEAVY = 5_000  # calls within calls can multiply work without any loop


class Fuel:
    """Weighs code in nodes: its longest path. Loops and heavy functions pay for themselves."""

    def __init__(self) -> None:
        self._funcs: dict[n.Func, int] = {}
        self.analysis = Analysis()
        self._most: dict[n.Func, float] = {}

    def cost(self, loop: n.Loop | n.Each | n.Count) -> int:
        return 1 + self._block(loop.body)

    def weight(self, func: n.Func) -> int:
        if func not in self._funcs:
            self._funcs[func] = 0  # a recursive call stands inside a loop, which pays
            self._funcs[func] = self._block(func.body)
        return self._funcs[func]

    def toll(self, func: n.Func) -> int:
        """What a function pays on being entered; nothing, if its callers allow for it."""
        return weight if (weight := self.weight(func)) > _HEAVY else 0

    def most(self, func: n.Func) -> float:
        """The most that a call can burn. Code that cannot run dry need not count."""
        if func not in self._most:
            self._most[func] = math.inf  # what a recursive call finds
            self._most[func] = sum(map(self._burns, func.body), float(self.toll(func)))
        return self._most[func]

    def _burns(self, node: n.Node) -> float:
        inside = sum(map(self._burns, children(node)), 0.0)
        match node:
            case n.Call():
                return inside + self.most(node.func)
            case n.Each():
                return max(node.members.width, 1) * (inside + self.cost(node))
            case n.Count(_, n.Const(low), n.Const(high)):
                return max(high - low + 1, 1) * (inside + self.cost(node))
            case n.Count() | n.Loop():
                return math.inf
        return inside

    def _block(self, block: n.Block) -> int:
        return sum(map(self._node, block))

    def _node(self, node: n.Node) -> int:
        if isinstance(node, _LOOPS):
            heads = [child for child in children(node) if child not in node.body]
            return 1 + sum(map(self._node, heads))
        if isinstance(node, n.If):
            longer = max(self._block(node.then), self._block(node.otherwise))
            return 1 + self._node(node.test) + longer
        own = 1
        if isinstance(node, n.Call):
            own += 4 + self.weight(node.func) - self.toll(node.func)
        elif isinstance(node, n.Shift):
            own += min(max(len(link.groups) for link in node.links), node.width)
        elif isinstance(node, n.Fill):
            own += 8 + node.width // 4 * (1 + node.width // 512)
        elif isinstance(node, n.Speculate | n.Before):
            own += _SPECULATION + sum(map(_slots, self.analysis.of(node).saved)) // 8
        elif isinstance(node, n.HistoryCount):
            own += _HISTORY_COUNT
        return own + sum(map(self._node, children(node)))


def _slots(place: n.Var | n.Local) -> int:
    return place.size * (1 + place.width // 64) if isinstance(place, n.Var) else 0
