"""Warns where a rule is about one card, and a test that it makes would take any copy for it.

`==` and `in` do not tell copies apart unless they are `separate`. That suits "if you hold a joker",
and spoils "your other cards", so the author is asked which is meant.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.repeats import holders_of, is_one_of, within
from rulewright.compiler.check.symbols import LIBRARY
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import (
    Block,
    Call,
    Definition,
    Literal,
    Node,
    Place,
    Scalar,
    Use,
    Value,
    is_pile,
)


def record(cx: Context, test: Scalar, operator: str, left: Value, right: Value) -> None:
    """Keeps an `==` or an `in` until it is known which rules make it."""
    deck = cx.symbols.cards
    if deck and deck.has_copies and isinstance(left, Node) and isinstance(right, Node):
        cx.symbols.card_tests[test] = operator, left, right


def note_carrier(cx: Context, steps: Block, this: Value, carriers: int) -> None:
    if _is_copy(cx, this):
        _note(cx, steps, this, carriers, is_this=True)


def note_cell(cx: Context, definition: Definition, steps: Block) -> None:
    """If the definition is a card's effect or formula."""
    deck = cx.symbols.cards
    if deck and "this" in cx.locals and (this := cx.locals["this"].value):
        cells = (cell for code in cx.symbols.code.values() for cell in code.cells)
        row = next((cell.member for cell in cells if cell.definition is definition), None)
        note_carrier(cx, steps, this, deck.named.get(row or "", 0))


def note_inputs(cx: Context, steps: Block) -> None:
    """For a trigger or an adjustment, whose local names are what it is given."""
    for binding in cx.locals.values():
        if binding.value and _is_copy(cx, binding.value):
            assert cx.symbols.cards
            _note(cx, steps, binding.value, _of_the_sort(cx.symbols.cards), is_this=False)


def _is_copy(cx: Context, value: Value | Node) -> bool:
    """One card in particular, which is not known until play."""
    kind = value.variable.type if isinstance(value, Place) else getattr(value, "type", None)
    one = isinstance(kind, t.One) and kind.domain is cx.symbols.cards and not kind.alike
    return one and not isinstance(value, Literal)


def _of_the_sort(deck: t.Domain) -> int:
    """The cards that such a rule may be about. Where all the separate ones have some number, as
    creatures have health, a card that lacks it is taken to be of another sort."""
    apart = [at for at in range(deck.size) if deck.separate >> at & 1]
    numbers = (each.values for each in deck.columns.values() if isinstance(each.type, t.Int))
    shared = [values for values in numbers if apart and all(values[at] for at in apart)]
    return sum(1 << at for at in range(deck.size) if all(values[at] for values in shared))


def _note(cx: Context, steps: Block, card: Value, cards: int, is_this: bool) -> None:
    deck, tests = cx.symbols.cards, cx.symbols.card_tests
    assert deck
    twinned = (at for at, twins in enumerate(deck.twins) if cards >> at & 1 and twins != 1 << at)
    if not (tests and isinstance(card, Use)) or (first := next(twinned, None)) is None:
        return
    nodes, name = within(steps), deck.members[first]
    held = holders_of(nodes, card.local, is_one_of)
    for test in (each for each in nodes if each in tests):
        operator, left, right = tests[test]
        sides = (left, right), (right, left)
        if operator == "in" and is_one_of(left, held) and _reads_a_pile(right):
            fault = f"This finds any copy of the card in the pile, such as another `{name}`"
            other = "ask `any(pile & card)`"
        elif (
            operator == "=="
            and is_this
            and any(is_one_of(one, held) and _is_copy(cx, rival) for one, rival in sides)
        ):
            fault = f"This takes every `{name}` for `this`"
            other = "ask `card in cards & this`"
        else:
            continue
        message = (
            f"{fault}, since its copies are not told apart. To mean that very card, write "
            f"`separate: true` under `cards`. If any copy will do, {other}."
        )
        if place := next(_own_places(test, nodes), None):
            cx.symbols.notes.warn(place.span, "copies", message)


def _reads_a_pile(cards: Node) -> bool:
    return any(isinstance(each, Place) and is_pile(each) for each in within([cards]))


def _own_places(test: Node, nodes: Iterable[Node]) -> Iterator[Node]:
    """The test, or else the calls that the author wrote which lead to it."""
    calls = (each for each in nodes if isinstance(each, Call) and test in within([each]))
    return (each for each in chain([test], calls) if not each.span.file.startswith(LIBRARY))
