"""Warns of a loop that means to count each different card, and counts each of its copies.

Such a loop goes through a fixed set that has copies, cannot tell one copy from another, uses the
card to pick out some part of the game, and adds something up. A total of the deck itself, or of a
pile, is no slip.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.model import types as t
from rulewright.compiler.translate import RULES
from rulewright.compiler.typed import nodes as tree
from rulewright.compiler.typed.nodes import Block, Call, For, Literal, Local, Node, Operation, Use

_ALIKE = ("lookup", "rows", "select", "say")  # each does the same for every copy
_OVERLAPS = ("and", "minus", "has", "some within")


def note_repeats(cx: Context, steps: Block, summed: bool = False) -> None:
    """If `summed`, what the steps yield is counted or added."""
    deck = cx.symbols.cards
    if cx.in_library or not (deck and deck.has_copies):
        return
    for loop in _loops(steps):
        source = loop.source
        if not (isinstance(source, Literal) and source.type == t.Many(deck)):
            continue
        copies = max((twins & source.value).bit_count() for twins in deck.twins)
        body = within(loop.body)
        readers = readers_of(body, loop.local)
        alike = copies > 1 and all(map(takes_any_copy, readers))
        if alike and (summed or _adds_up(body)) and _picks_out(body, loop.local):
            mend = f"one_of_each({loop.span.text})"
            message = (
                f"This goes through every copy, so it counts the same thing up to {copies} times. "
                f"To take each different one once, write `{mend}`. If every copy should count, "
                "multiply by their number, such as `count(cards & card)`."
            )
            # To ask after all the copies of a card is to take it for a kind, beyond doubt.
            plain = any(getattr(each, "type", None) == source.type for each in readers)
            note = cx.symbols.notes.warn if plain else cx.symbols.notes.doubt
            note(loop.span, "copies", message, loop.span.replaced(mend))


def _loops(steps: Iterable[Node]) -> Iterator[For]:
    """Less those within a formula, such as an `any` or a `max`, which yield to that alone."""
    for step in (each for each in steps if not isinstance(each, tree.Scalar)):
        yield from [step] if isinstance(step, For) else []
        yield from _loops(tree.children(step))


def takes_any_copy(reader: Node) -> bool:
    return getattr(reader, "name", "") in _ALIKE


def within(roots: Iterable[Node]) -> list[Node]:
    """Every node at any depth, and those of the definitions that they use."""
    found = list(roots)
    met = set(found)
    for node in found:
        called = node.instance.body if isinstance(node, Call) else ()
        found += (new := [x for x in (*tree.children(node), *called) if x not in met])
        met.update(new)
    return found


def holders_of(
    body: list[Node], card: Local, holds: Callable[[Node, set[Local]], bool]
) -> set[Local]:
    """The card, and the `let`s and inputs that are given something which `holds` one of these."""
    given = [(x.local, x.value) for x in body if isinstance(x, tree.Set) and not x.local.mutable]
    for call in (each for each in body if isinstance(each, Call)):
        given += zip(call.instance.params, call.arguments, strict=True)
    found = {card}
    while more := {local for local, value in given if local not in found and holds(value, found)}:
        found |= more
    return found


def _unwrapped(node: Node) -> Node:
    while isinstance(node, Operation) and node.name in ("as", "checked"):
        node = next(tree.children(node))
    return node


def is_one_of(node: Node, locals_: set[Local]) -> bool:
    return isinstance(inner := _unwrapped(node), Use) and inner.local in locals_


def _rests_on(node: Node, locals_: set[Local]) -> bool:
    return not locals_.isdisjoint(tree.free_locals(node))


def readers_of(body: list[Node], card: Local) -> list[Node]:
    """What the card is handed to in the end."""
    names = holders_of(body, card, is_one_of)
    return [
        node
        for node in body
        if any(is_one_of(each, names) for each in tree.children(node))
        and not (isinstance(node, Call) or is_one_of(node, names))
        and not (isinstance(node, tree.Set) and node.local in names)
    ]


def _picks_out(body: list[Node], card: Local) -> bool:
    """As `hand & card` does, and `spots[card] in tiled`, but not `card.cost <= cash`."""
    names = holders_of(body, card, _rests_on)
    return any(
        isinstance(x, Operation) and not RULES[x.name].pure
        for node in body
        if isinstance(node, Operation) and node.name in _OVERLAPS and _rests_on(node, names)
        for x in within([node])
    )


def _adds_up(body: list[Node]) -> bool:
    """Whether a step adds to a variable, or to a `let` that was made before the loop."""
    adding, afresh = set[object](), set[object]()
    for step in body:
        if isinstance(step, tree.Set) or (isinstance(step, tree.Effect) and step.name == "write"):
            first, *rest = tree.children(step)
            value = _unwrapped(rest[-1] if rest else first)
            target = step.local if isinstance(step, tree.Set) else _target(first)
            sums = getattr(value, "name", "") in ("add", "sub", "arithmetic")
            adds = sums and target in map(_target, tree.children(value))
            (adding if adds else afresh).add(target)
    return bool(adding - afresh)


def _target(node: Node) -> object:
    """The variable or `let` that a node names or reads."""
    place = next(tree.children(node)) if getattr(node, "name", "") == "read" else node
    return getattr(place, "variable", None) or getattr(place, "local", None)
