"""The best split of a set or bundle into groups, by branch and bound.

Each thing in turn is tried as the first of the first group, with all before it left over. Its
groups are listed depth first, from each pool that holds it, and of things that are alike only the
first are taken. What a passing group leaves is split in the same way, by recursion. The search
stops once the things passed over weigh as much as the best answer so far.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rulewright.compiler.model import types as t
from rulewright.compiler.translate.bundles import tidied
from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.typed import nodes as tree
from rulewright.core import build as b
from rulewright.core import nodes as n


@rule("left over", "best group", pure=True)
def _split(
    tr: Translator,
    node: tree.Operation,
    things: n.Expr,
    group: tree.Local,
    passes: n.Expr,
    item: tree.Local,
    worth: n.Expr,
    sizes: t.Int,
    pools: Sequence[int],
) -> n.Expr:
    assert isinstance(node.type, t.Many)
    domain, width = node.type.domain, things.width
    # Each thing weighs 1 more, so that of splits that tie, the one that leaves fewest is best.
    weight = b.op("add", b.op("mul", worth, n.Const(width + 1)), b.ONE)
    search = _Search(
        node,
        domain,
        sizes,
        pools,
        n.Func("group passes", (tr.local(group),), 0, (n.Return(passes),)),
        n.Func("weight", (tr.local(item),), 0, (n.Return(weight),)),
        n.Func("left over", (n.Local("things", width),), width),
    )
    search.left.body = search.body(search.left.params[0], gives_group=False)
    func = search.left
    if node.name == "best group":
        given = n.Local("things", width)
        func = n.Func("best group", (given,), width, search.body(given, gives_group=True))
    return search.tidy(b.call(func, things))


@dataclass(frozen=True)
class _Search:
    node: tree.Operation
    domain: t.Domain
    sizes: t.Int
    pools: Sequence[int]
    passes: n.Func
    weight: n.Func
    left: n.Func

    def tidy(self, things: n.Expr) -> n.Expr:
        return tidied(self.node, things) if self.domain.of else things

    def body(self, things: n.Local, gives_group: bool) -> n.Block:
        width = things.width
        rest, best, group, left = (n.Local(x, width) for x in ("rest", "best", "group", "left"))
        first, least, passed, weight = map(n.Local, ("first", "least", "passed", "weight"))
        hopeless = b.when(b.op("le", least, passed), (n.Break(),))
        found = group if gives_group else b.op("or", left, b.op("minus", things, rest))
        tried = (
            n.Set(left, b.call(self.left, b.op("minus", rest, group))),
            *self._weighed(left, weight, passed),
            n.If(b.op("lt", weight, least), (n.Set(least, weight), n.Set(best, found))),
            *hopeless,
        )
        earlier = b.op("first", b.op("and", things, self._of_kind(first, self.domain.twins)))
        groups = self._groups(first, rest, group, tried)
        each = (
            *hopeless,
            *b.when(b.op("eq", earlier, first) if self.domain.has_copies else b.TRUE, groups),
            n.Set(passed, b.op("add", passed, b.call(self.weight, first))),
            n.Set(rest, b.op("minus", rest, b.bit(first, width))),
        )
        return (
            n.Set(best, n.Const(0, width) if gives_group else things),
            n.Set(rest, things),
            n.Set(passed, b.ZERO),
            *self._weighed(things, least, b.ZERO),
            n.Each(first, things, each),
            n.Return(best),
        )

    def _weighed(self, things: n.Expr, total: n.Local, start: n.Expr) -> n.Block:
        each = n.Local("each")
        add = n.Set(total, b.op("add", total, b.call(self.weight, each)))
        return n.Set(total, start), n.Each(each, things, (add,))

    def _of_kind(self, thing: n.Expr, sets: Sequence[int]) -> n.Expr:
        """`sets[thing]`, from a table with one row for things that are alike."""
        firsts = sorted(set(self.domain.originals))
        rows, row = {first: at for at, first in enumerate(firsts)}, n.Local("row")
        index = b.lookup([rows[first] for first in self.domain.originals], thing)
        table = b.lookup([sets[first] for first in firsts], row, 0, self.domain.size)
        return b.do((n.Set(row, index),), table)

    def _groups(self, first: n.Local, rest: n.Local, group: n.Local, tried: n.Block) -> n.Block:
        """Runs `tried` for each passing group of `rest` that begins with `first`."""
        width, size, last, layer = group.width, n.Local("size"), n.Local("last"), n.Local("layer")
        pool, ahead = n.Local("pool", width), n.Local("ahead", width)
        low, high = n.Const(self.sizes.low), n.Const(self.sizes.high)
        beyond = [(1 << width) - (1 << twins.bit_length()) for twins in self.domain.twins]
        grow = (
            n.Set(last, b.op("first", ahead)),
            n.Set(group, b.op("or", group, b.bit(last, width))),
            n.Set(ahead, b.op("minus", ahead, group)),
            n.Set(size, b.op("add", size, b.ONE)),
            *b.when(
                b.all_of([b.op("le", low, size), b.call(self.passes, self.tidy(group))]), tried
            ),
        )
        shrink = (
            *b.when(b.op("le", size, b.ONE), (n.Break(),)),
            n.Set(last, b.op("last", group)),
            n.Set(group, b.op("minus", group, b.bit(last, width))),
            n.Set(ahead, b.op("and", pool, self._of_kind(last, beyond))),
            n.Set(size, b.op("sub", size, b.ONE)),
        )
        reach = b.op("add", size, b.op("count", ahead))
        room = b.all_of([b.some(ahead), b.op("lt", size, high), b.op("le", low, reach)])
        listing = (
            n.Set(group, n.Const(0, width)),
            n.Set(ahead, pool),
            n.Set(size, b.ZERO),
            n.Loop(b.when(room, grow, shrink)),
        )
        holding = [[each for each in self.pools if each >> at & 1] for at in range(width)]
        layers = list(zip_longest(*holding, fillvalue=0))
        chosen: n.Expr = n.Const(0, width)
        for at, sets in enumerate(layers):
            chosen = b.cond(b.op("eq", layer, n.Const(at)), self._of_kind(first, sets), chosen)
        enough = b.when(b.op("le", low, b.op("count", pool)), listing)
        body = (n.Set(pool, b.op("and", rest, chosen)), *enough)
        return (n.Count(layer, b.ZERO, n.Const(len(layers) - 1), body),)
