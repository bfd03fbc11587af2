"""Live-variable analysis: which locals hold a value that may still be read.

It is the usual backward dataflow, done on the tree, since control is structured. One more round of
a loop's body is enough for the fixed point.
"""

from collections.abc import Sequence
from typing import TypeAlias

from rulewright.core import nodes as n
from rulewright.core.walk import children, walk

Live: TypeAlias = frozenset[n.Local]
_NONE: Live = frozenset()


class Liveness:
    def __init__(self) -> None:
        self.after: dict[n.Stmt, Live] = {}
        """For each `Set` that has been gone through, the locals that are live after it."""
        self._loops: list[tuple[Live, Live]] = []
        """What is live after a `Break`, and after a `Continue`."""

    def before(self, nodes: Sequence[n.Node], live: Live = _NONE) -> Live:
        for node in reversed(nodes):
            live = self._before(node, live)
        return live

    def _before(self, node: n.Node, live: Live) -> Live:
        match node:
            case n.Local():
                return live | {node}
            case n.Set(local, value):
                self.after[node] = self.after.get(node, _NONE) | live
                return self._before(value, live - {local})
            case n.Return(value):
                return self._before(value, _NONE)
            case n.Break() | n.Continue():
                return self._loops[-1][isinstance(node, n.Continue)]
            case n.If(test, then, otherwise):
                return self._before(test, self.before(then, live) | self.before(otherwise, live))
            case n.Cond(test, one, other):
                return self._before(test, self._before(one, live) | self._before(other, live))
            case n.Loop(body):
                return self._pass(body, live, self._pass(body, live, _NONE))
            case n.Each() | n.Count():
                again = live | self._pass(node.body, live, live) - {node.local}
                self._pass(node.body, live, again)
                heads = [node.members] if isinstance(node, n.Each) else [node.low, node.high]
                return self.before(heads, again)
        return self.before(children(node), live)

    def _pass(self, body: n.Block, leaving: Live, again: Live) -> Live:
        self._loops.append((leaving, again))
        found = self.before(body, again)
        self._loops.pop()
        return found


def free_locals(*nodes: n.Node) -> tuple[n.Local, ...]:
    """Those that code reads and does not first set, in an order that is always the same."""
    live = Liveness().before(nodes)
    return tuple(dict.fromkeys(x for x in walk(*nodes) if isinstance(x, n.Local) and x in live))
