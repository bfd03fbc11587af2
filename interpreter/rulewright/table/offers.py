"""Finds the pile that each legal move takes its cards from, since copies may lie in several.

The candidates are the piles that the viewer sees the card in. They are ranked: first those that the
move's choices were read from, then those that its earlier inputs name, as `3` names `tray 3`, then
those that hold all of those choices, then those that hold nothing else, and then the player's own.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from rulewright.compiler.model.rules import MoveRule, Parameter
from rulewright.compiler.model.types import Domain
from rulewright.core.nodes import Var
from rulewright.core.walk import variables_read, walk_deep
from rulewright.game import internal, selections

if TYPE_CHECKING:
    from rulewright.game import State
    from rulewright.scene.model import Pile


def sources(state: State, player: str) -> dict[str, tuple[int | None, ...]]:
    model, piles = internal.compiled(state.game).model, state.scene(player).piles
    by_rule: dict[tuple[MoveRule, frozenset[str]], dict[str, tuple[str, ...]]] = defaultdict(dict)
    keys = cache(_keys)
    for move in state.moves(player):
        rule = internal.move_rule(move)
        given = frozenset(str(move.arguments[name]) for name in keys(rule, model.cards))
        by_rule[rule, given][str(move)] = move.cards
    asked, found = selections.open_to(state, player), dict[str, tuple[int | None, ...]]()
    for (rule, given), named in by_rule.items():
        cards = [each for each in rule.parameters if model.cards and each.domain is model.cards]
        if asked and rule.parameters:  # any of them may come first, though not to the engine
            named = {name: (name,) * len(cards) for name in asked.options}
        if rule.answer and rule.answer.pause.blind and rule.parameters:
            read = _read(state, rule, rule.parameters[0])
            size = len(named) + len(asked.picked if asked else ())
            fitting = [
                at
                for at, pile in enumerate(piles)
                if at in read and pile.hidden == size and not (pile.cards or pile.stacked)
            ]
            found |= dict.fromkeys(named if len(fitting) == 1 else (), tuple(fitting))
        elif cards:
            offered = map(set, zip(*named.values(), strict=True))
            rankings = [
                _ranked(piles, player, _read(state, rule, each), given, names)
                for each, names in zip(cards, offered, strict=False)
            ]
            for text, names in named.items():
                found[text] = tuple(map(_first_with, names, rankings))
    return found


def _keys(rule: MoveRule, deck: Domain | None) -> list[str]:
    """The inputs that say where a later one's cards come from."""
    sets = (each.members for each in rule.parameters if each.members and each.domain is deck)
    used = {id(node) for node in walk_deep(*sets)}
    return [each.name for each in rule.parameters if id(each.local) in used]


def _read(state: State, rule: MoveRule, parameter: Parameter) -> set[int]:
    """The places in a scene of the piles that a choice's things were read from."""
    read: Collection[Var] = rule.answer.pause.reads if rule.answer else ()
    if parameter.members:
        read = variables_read(parameter.members)
    return {at for at, var in enumerate(_storage(state)) if var in read}


def _storage(state: State) -> Iterator[Var]:
    for variable in internal.compiled(state.game).model.variables:
        if variable.role == "pile":
            yield from [variable.var] * variable.count


def _ranked(
    piles: Sequence[Pile], player: str, read: set[int], given: frozenset[str], offered: set[str]
) -> dict[int, set[str]]:
    """What each pile holds, the likeliest first."""
    held = {at: {card.name for card in pile.cards} for at, pile in enumerate(piles)}

    def rank(at: int) -> tuple[bool, ...]:
        pile, fits = piles[at], (held[at] >= offered, held[at] == offered)
        named = all(key == pile.owner or f" {key} " in f"{pile.name} " for key in given)
        return at in read, named, *fits, pile.owner == player, pile.held

    return {at: held[at] for at in sorted(held, key=rank, reverse=True)}


def _first_with(card: str, ranking: dict[int, set[str]]) -> int | None:
    return next((at for at, held in ranking.items() if card in held), None)
