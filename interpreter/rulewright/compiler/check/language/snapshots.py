"""A loop over a list, or an ordered pile, whose own steps may take items out or move them about.

Going by positions, it would pass over each item that moved up. So it goes through a copy.
"""

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.elements import each_below, each_of
from rulewright.compiler.model import types as t
from rulewright.compiler.typed import nodes as tree
from rulewright.compiler.typed.nodes import Block, Literal, Local, Place, Scalar, Set, number, use
from rulewright.compiler.typed.piles import Stock
from rulewright.diagnostics.errors import Span

_SKIPPED = "a loop passed over items of a list or ordered pile that it was taking items from"
_MOVING = ("pop", "withdraw", "clear", "move item")
_UNFORESEEN = ("invoke", "take turn")


def each_item(cx: Context, place: Place, span: Span, item: Local, body: Block) -> Block:
    """Runs a body with each item that the list has at the outset."""

    def passing(value: Scalar) -> Block:
        return Set(value.span, item, value), *body

    if not _disturbs(body, place):
        return each_of(cx, place, span, passing) or ()
    cx.symbols.notes.correct(span, _SKIPPED)
    steps, variable = list[tree.Step](), place.variable
    if not place.is_own_list and isinstance(item.type, t.One):
        kind = t.Series(item.type.domain, variable.capacity)
        copy = use(span, Local("kept", kind, mutable=True))

        def copying(card: Scalar) -> Block:
            return (Set(span, copy.local, cx.op(span, kind, "series with", kind, copy, card)),)

        steps.append(Set(span, copy.local, Literal(span, kind, 0)))
        steps += each_of(cx, place, span, copying) or ()
        return *steps, *(each_of(cx, copy, span, passing) or ())
    cx.symbols.spend(span, variable.capacity)
    place = places.pinned(cx, place, steps)
    slots = (places.item_at(place, number(span, at)) for at in range(variable.capacity))
    items = [cx.keep(each, steps) for each in slots]
    return *steps, *each_below(
        cx, places.length_of(place), span,
        lambda at: passing(cx.op(span, item.type, "select", at, *items)),
    )  # fmt: skip


def _disturbs(body: Block, place: Place) -> bool:
    """A card's effect, or a turn, may do anything. A step that moves cards has the stock."""
    waiting, entered = list[tree.Node](body), set[tree.Instance]()
    for node in waiting:
        waiting += tree.children(node)
        if isinstance(node, tree.Call) and node.instance.acts and node.instance not in entered:
            entered.add(node.instance)
            waiting += node.instance.body
        elif isinstance(node, tree.Operation | tree.Effect):
            if place.is_own_list:
                own = any(getattr(x, "variable", None) is place.variable for x in node.operands)
                takes = own and node.name in _MOVING
            else:
                takes = type(node) is tree.Effect and any(type(x) is Stock for x in node.operands)
            if takes or node.name in _UNFORESEEN:
                return True
    return False
