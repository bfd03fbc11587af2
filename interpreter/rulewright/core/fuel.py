"""What a pass of a loop costs. Both engines charge by this, so both run dry at one point."""

from rulewright.core import nodes as n
from rulewright.core.walk import children

_LOOPS = (n.Loop, n.Each, n.Count)
_PROBE = 50
_RECALL = 50


class Fuel:
    """Weighs code in nodes: its longest path, less the loops, which pay for themselves."""

    def __init__(self) -> None:
        self._funcs: dict[n.Func, int] = {}

    def cost(self, loop: n.Loop | n.Each | n.Count) -> int:
        return 1 + self._block(loop.body)

    def weight(self, func: n.Func) -> int:
        if func not in self._funcs:
            self._funcs[func] = 0  # a recursive call stands inside a loop, which pays
            self._funcs[func] = self._block(func.body)
        return self._funcs[func]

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
            own += 4 + self.weight(node.func)
        elif isinstance(node, n.Shift):
            own += min(max(len(link.groups) for link in node.links), node.width)
        elif isinstance(node, n.Fill):
            own += 8 + node.width // 4
        elif isinstance(node, n.Probe | n.Before):
            own += _PROBE
        elif isinstance(node, n.Recall):
            own += _RECALL
        return own + sum(map(self._node, children(node)))
