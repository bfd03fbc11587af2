"""A card that a player picks from several piles at once, where two may hold copies of it.

Copies are one choice, so the player cannot say which pile. The first that the formula names is
taken, and the author is warned. Release 1.0 took whichever copy came first in the deck, and a
ruleset that it could load still does.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from rulewright.compiler.check.language.repeats import readers_of, takes_any_copy, within
from rulewright.compiler.check.symbols import LIBRARY, Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.typed import nodes as tree
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import Ask, Block, Literal, Local, Node, Operation, Place, Use
from rulewright.diagnostics.errors import Span

_PASSING = ("read", "held", "as", "checked", "bit", "first", "last", "item")
_MOST_STEPS = 300  # names that each use another twice would take for ever to write out


class _Origin(NamedTuple):
    pile: Place
    cards: int
    """Those that may be offered from it."""
    looped: bool = False
    """Its keys come from a loop, so it stands for several piles."""


def settle(
    symbols: Symbols, moves: Sequence[typed.Move], bodies: Iterable[Block]
) -> tuple[typed.Move, ...]:
    """Once every step is checked. It fills in the `piles` of each `choose`."""
    deck = symbols.cards
    if not (deck and deck.has_copies):
        return tuple(moves)
    finder = _Finder(symbols, deck, [*bodies, *(each.body for each in symbols.routines.values())])
    for ask in symbols.pauses:
        if ask.name == "choose" and (piles := finder.rivals(ask.things)):
            ask.piles[:] = piles
            if finder.matters(ask):
                _warn(symbols, ask.span, piles, "Have them choose the pile first")

    def settled(parameter: typed.Parameter) -> typed.Parameter:
        cards = parameter.source
        if not (isinstance(cards, tree.Scalar) and (piles := finder.rivals(cards))):
            return parameter
        if finder.matters(parameter.local):
            advice = "Give each pile a move of its own"
            if len(piles) == 1:
                advice = "Make the pile's key an earlier input, as in `n in 1..5, card in tray[n]`"
            _warn(symbols, parameter.span, piles, advice)
        first = Operation(cards.span, cards.type, "from the first pile", (cards, *piles))
        return replace(parameter, source=first)

    return tuple(
        replace(move, parameters=tuple(map(settled, move.parameters)))
        if move.kind != "chance"
        else move
        for move in moves
    )


def _warn(symbols: Symbols, span: Span, piles: list[Place], advice: str) -> None:
    names = [*dict.fromkeys(f"`{each.variable.name}`" for each in piles)]
    where = f"both {names[0]} and {names[1]}" if names[1:] else f"two of the piles {names[0]}"
    message = (
        f"If {where} hold a copy of a card, it is offered only once, so the player cannot say "
        f"which pile it comes from. {advice}; or make the cards `separate`."
    )
    if not span.file.startswith(LIBRARY):
        symbols.notes.warn(span, "copies", message)


class _Finder:
    def __init__(self, symbols: Symbols, deck: t.Domain, bodies: list[Block]) -> None:
        self._symbols, self._deck, self._bodies = symbols, deck, bodies
        self._twinned = sum({each for each in deck.twins if each.bit_count() > 1})
        self._steps = 0

    @cached_property
    def _nodes(self) -> list[Node]:
        return within(step for body in self._bodies for step in body)

    @cached_property
    def _lets(self) -> dict[Local, Node]:
        sets = (each for each in self._nodes if isinstance(each, tree.Set))
        return {each.local: each.value for each in sets if not each.local.mutable}

    def matters(self, pick: Local | Ask) -> bool:
        """Whether any step tells one copy from another, as `put` does and `card.cost` does not."""
        if isinstance(pick, Local):
            return not all(map(takes_any_copy, readers_of(self._nodes, pick)))
        pauses = {node for node in self._nodes if pick in tree.children(node)}
        return any(
            self.matters(node.local)
            if isinstance(node, tree.Set) and not node.local.mutable
            else not takes_any_copy(node)
            for node in self._nodes
            if not pauses.isdisjoint(tree.children(node))
        )

    def rivals(self, cards: Node) -> list[Place]:
        """The piles of a set of cards, in order, if two of them may offer the same card."""
        if t.domain_of(getattr(cards, "type", None)) is not self._deck:
            return []
        self._steps = 0
        found = [each for each in self._origins(cards, {}) if each.cards & self._twinned]
        pairs = combinations(found, 2)
        if not any(map(self._is_several, found)) and not any(self._clash(*pair) for pair in pairs):
            return []
        known = {each for each in tree.free_locals(cards) if not each.mutable}
        return [_usable(each.pile, known) for each in found]

    def _clash(self, one: _Origin, other: _Origin) -> bool:
        same = one.pile.variable is other.pile.variable and (
            _spelt(one.pile) == _spelt(other.pile) or self._is_sorted(one.pile.variable)
        )
        shared = (x for x in set(self._deck.twins) if x & one.cards and x & other.cards)
        return not same and any(each & self._twinned for each in shared)

    def _is_several(self, origin: _Origin) -> bool:
        several = origin.looped or any(key.size > 1 for key in origin.pile.keys)
        return several and not self._is_sorted(origin.pile.variable)

    def _is_sorted(self, pile: Variable) -> bool:
        """Whether a column says which of these piles a card belongs in, as `market[card.tier]`
        shows, or the `start` of the decks that fill them."""
        document = self._symbols.document
        if len(pile.keys) != 1 or pile.keys[0] is self._symbols.players:
            return False
        text, written = "\n".join(document.sources.values()), document.sections.section("piles")
        formulas = re.findall(rf"\b{pile.name}\[([^]]*)", text)
        for other in (each for each in self._symbols.piles.values() if each.keys == pile.keys):
            formulas.append(getattr(written.section(other.name).get("start"), "value", ""))
        read = re.findall(r"\.(\w+)", " ".join(formulas).casefold())
        return any(name.casefold() in read for name in self._deck.columns)

    def _origins(self, node: object, bound: Mapping[Local, Node]) -> list[_Origin]:
        """`bound` has what each input of a definition was given, and each loop that is open."""

        def of(part: object) -> list[_Origin]:
            return self._origins(part, bound)

        self._steps += 1
        match node if self._steps < _MOST_STEPS else None:
            case Place(span, variable, given) if variable.role == "pile":
                keys = tuple(_given(key, bound) for key in given)
                loops = (bound.get(each) for key in keys for each in tree.free_locals(key))
                looped = any(isinstance(each, tree.For) for each in loops)
                return [_Origin(Place(span, variable, keys), -1, looped)]
            case Use(local=local) if t.domain_of(local.type) is self._deck:
                value = bound.get(local) or self._lets.get(local)
                return of(value.source if isinstance(value, tree.For) else value)
            case Operation(name="or" | "union", operands=parts):
                return [each for part in parts for each in of(part)]
            case Operation(name="and" | "minus" as name, operands=[one, other]):
                if name == "and" and isinstance(one, Literal):
                    one, other = other, one
                if isinstance(other, Literal):
                    mask = other.value if name == "and" else ~other.value
                    return [each._replace(cards=each.cards & mask) for each in of(one)]
                sides = [of(one), of(other)] if name == "and" else [of(one)]
                return min(filter(None, sides), key=_breadth, default=[])
            case Operation(name="choice", operands=[_, *sides]):
                return max(map(of, sides), key=_breadth)
            case Operation(name="after", operands=[_, value]):
                return of(value)
            case Operation(name=name, operands=[value, *_]) if name in _PASSING:
                return of(value)
            case tree.Call(instance=called, arguments=arguments):
                given = tuple(_given(each, bound) for each in arguments)
                inner = {**bound, **dict(zip(called.params, given, strict=True))}
                return max(self._results(called.body, inner), key=_breadth, default=[])
            case tree.Reduce(name="or" | "first" | "last" as name, body=body):
                results = self._results(body, bound)
                if name != "or":  # one card, which is from one pile
                    results = [[x._replace(looped=False) for x in r[:1]] for r in results[:1]]
                return [each for result in results for each in result]
        return []

    def _results(self, steps: Iterable[Node], bound: Mapping[Local, Node]) -> list[list[_Origin]]:
        """For each value that some steps yield or return."""
        found = []
        for step in steps:
            if isinstance(step, tree.Yield | tree.Return):
                found.append(self._origins(step.value, bound))
            elif isinstance(step, tree.Set) and not step.local.mutable:
                bound = {**bound, step.local: _given(step.value, bound)}
            elif isinstance(step, tree.Step):
                inner = {**bound, step.local: step} if isinstance(step, tree.For) else bound
                found += self._results(tree.children(step), inner)
        return found


def _breadth(origins: list[_Origin]) -> int:
    return sum(1 + bool(each.looped or each.pile.keys) for each in origins)


def _given(value: tree.Scalar, bound: Mapping[Local, Node]) -> tree.Scalar:
    """What the caller wrote, in place of a definition's input."""
    match value:
        case Operation(name="checked", operands=[Use() as key, *rest]):
            return replace(value, operands=(_given(key, bound), *rest))
        case Use(local=local) if isinstance(inner := bound.get(local), tree.Scalar):
            return inner
    return value


def _spelt(pile: Place) -> list[object]:
    def spelt(key: Node) -> object:
        if isinstance(key, Operation):
            return key.name, *map(spelt, tree.children(key))
        return getattr(key, "local", getattr(key, "value", key.span.text))

    return list(map(spelt, pile.given))


def _usable(pile: Place, known: set[Local]) -> Place:
    """All the piles of its name, unless its keys can be worked out once more."""
    acts = any(
        isinstance(each, Ask) or (isinstance(each, tree.Call) and each.instance.acts)
        for each in within(pile.given)
    )
    return replace(pile, given=()) if acts or {*tree.free_locals(pile)} - known else pile
