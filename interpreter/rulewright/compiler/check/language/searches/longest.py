"""The longest way that uses nothing twice, by depth-first search with backtracking.

There is no stack: each site on the way is marked with the one before it. The search stops early
once a way has used everything. Its worst case is exponential, and then fuel runs out.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TypeAlias

from rulewright.compiler.check.language.searches.crossings import crossings
from rulewright.compiler.check.language.searches.nearest import UNREACHABLE
from rulewright.compiler.check.language.searches.stepping import Stepper
from rulewright.compiler.check.language.searches.writer import Marks, Writer
from rulewright.compiler.typed.nodes import Scalar, Use

Cost: TypeAlias = Callable[[Scalar], Scalar]
"""Of one site. It is never negative."""


class _Scale:
    """The sites that a way may use, what each adds to its length, and what they all add up to."""

    def __init__(self, w: Writer, region: Scalar, cost: Cost | None) -> None:
        self._w, self._cost = w, cost
        if cost is None:
            self.region, self.whole = region, w.keep(w.op("count", region))
            return
        usable, whole = w.variable(w.nowhere), w.variable(0)
        with w.each(region) as site, w.when(w.op("lt", own := w.keep(cost(site)), UNREACHABLE)):
            w.change(usable, "or", w.only(site))
            w.change(whole, "add", own)
        self.region, self.whole = w.keep(usable), w.keep(whole)

    def of(self, site: Scalar) -> Scalar:
        w = self._w
        return self._cost(w.cx.op(w.span, w.site, "as", site)) if self._cost else w.scalar(1)


def longest_path(w: Writer, region: Scalar, step: Stepper) -> Scalar:
    region, best = w.keep(region), w.variable(0)
    scale = _Scale(w, region, None)
    with w.each(region) as first:
        _search(w, scale, first, best, lambda last: step(w.only(last)), lambda _: None)
    return best


def longest_trail(w: Writer, edges: Scalar, stops: Scalar, cost: Cost | None) -> Scalar:
    """The ends of edges are numbered here, since they need not be sites."""
    board, size, numbers = crossings(w.board), w.board.cells.size, dict[Hashable, int]()
    heads, sums, leaving = [0] * size, [0] * size, dict[int, int]()
    for edge, ends in board.ends.items():
        tail, head = (numbers.setdefault(end, len(numbers)) for end in ends)
        heads[edge], sums[edge] = head, tail + head
        for each in (tail, head):
            leaving[each] = leaving.get(each, 0) | 1 << edge
    exits = [leaving[number] & board.may_leave(end) for end, number in numbers.items()]
    sites = [end if isinstance(end, int) else -1 for end in numbers]
    scale, stops, best = _Scale(w, w.keep(edges), cost), w.keep(stops), w.variable(0)
    with w.each(scale.region) as first, w.counting(0, 1) as backwards:
        end = w.variable(w.lookup(heads, first))

        def cross(edge: Scalar) -> None:
            w.set(end, w.op("sub", w.lookup(sums, edge), end))

        def onward(_: Scalar) -> Scalar:
            stopped = w.op("has", stops, w.lookup(sites, end))
            return w.choice(stopped, w.nowhere, w.lookup(exits, end, w.region))

        with w.when(w.op("eq", backwards, 1)):
            cross(first)
        behind = w.lookup(exits, w.op("sub", w.lookup(sums, first), end), w.region)
        with w.when(w.op("has", behind, first)):
            _search(w, scale, first, best, onward, cross)
    return best


def _search(
    w: Writer,
    scale: _Scale,
    first: Scalar,
    best: Use,
    onward: Callable[[Scalar], Scalar],
    cross: Callable[[Scalar], None],
) -> None:
    """Raises `best` to the longest from one site. `cross` is told of each step on, and back."""
    before = Marks(w, w.board.cells.size - 1)
    last, free = w.variable(first), w.variable(w.op("minus", scale.region, w.only(first)))
    length, tried = w.variable(scale.of(first)), w.variable(-1)
    with w.loop(w.op("lt", best, scale.whole)):
        w.change(best, "max", length)
        found = w.variable(-1)
        with w.each(w.op("and", onward(last), free)) as each, w.when(w.op("lt", tried, each)):
            w.set(found, each)
            w.leave_if(w.scalar(True))
        with w.when(w.op("lt", found, 0)):
            w.leave_if(w.op("eq", last, first))
            cross(last)
            w.change(free, "or", w.only(last))
            w.change(length, "sub", scale.of(last))
            w.set(tried, last)
            w.set(last, before.read(tried))
        with w.when(w.op("le", 0, found)):
            cross(found)
            before.write(found, last)
            w.change(free, "minus", w.only(found))
            w.change(length, "add", scale.of(found))
            w.set(tried, -1)
            w.set(last, found)
