"""A player's information, laid out in arrays for the kernel in `chain`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise, repeat
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulewright.agents.sampling import hashes
from rulewright.agents.sampling.spelling import NOTHING, Spelling, spelling
from rulewright.compiler.model import types as t
from rulewright.compiler.model.fields import Field
from rulewright.core.operations import members_of
from rulewright.core.program import Mode, Program
from rulewright.game import Game
from rulewright.game.internal import compiled, move_rule
from rulewright.game.observing import Observed, Witnessed
from rulewright.runtime.kernels.arrays import Longs, longs_of
from rulewright.views.sight import Entry, View, unpacked

HIDDEN = -1
_ANY_MARK = (1 << hashes.MARKS) - 1
_MOST_KEPT = 8192


class _Digested(NamedTuple):
    exact: int
    rough: int
    cards: dict[int, tuple[tuple[int, int], ...]]
    """In a game with pauses, for each copy in sight: its feature, and its bit in the rough hash."""


_digests: WeakKeyDictionary[Program, dict[View, _Digested]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Evidence:
    """Arrays have an entry for each ply, unless they say otherwise."""

    spelling: Spelling
    ranked: int
    """Whether a move can be illegal because others are preferred."""
    pauses: int
    """Whether steps can pause. Only such games have clues, which would change others' samples."""
    viewer: int
    plies: int
    mode: Longs
    actor: Longs
    seen: Longs
    """The move, or HIDDEN."""
    low: Longs
    high: Longs
    """The ids that a hidden move may have, `high` not included."""
    exact: Longs
    rough: Longs
    """The hashes before each ply, and after the last."""
    hidden: Longs
    """The plies whose moves were not seen."""
    earlier: Longs
    """How many of those come before each ply, and in all."""
    clues: Longs
    marks: Longs
    clues_from: Longs
    """The cards that the plies brought to light; for each, the bit of the rough hash that is wrong
    in a guess that lacks it; and where those of each ply begin."""


def observations(player: str, information: Hashable) -> Sequence[Observed]:
    whose, *rest = information if isinstance(information, tuple) and information else (None,)
    if whose != player or not rest or not all(isinstance(each, Observed) for each in rest):
        raise ValueError(f"This is not what `state.information({player!r})` gives.")
    return rest


def witnessed(observed: Sequence[Observed]) -> list[Witnessed]:
    """Each move, as far as it has been seen by now: commits show when the last is in."""
    moves: list[Witnessed] = []
    for now in observed[1:]:
        revealed = {move.by: move for move in now.moves}
        for at in range(len(moves) - len(now.moves) + 1, len(moves)):
            moves[at] = revealed.pop(moves[at].by)
        moves += revealed.values()
    return moves


def evidence(game: Game, player: str, observed: Sequence[Observed]) -> Evidence:
    moves, views = witnessed(observed), [each.view for each in observed]
    rules = {rule.name: rule for rule in compiled(game).model.moves if not rule.answer}
    named = [
        rules.get(each.name or "") if each.move is None else move_rule(game.move(each.move))
        for each in moves
    ]
    ids = [
        move.among
        or (range(rule.base, rule.base + rule.count) if rule else range(game.action_count))
        for move, rule in zip(moves, named, strict=True)
    ]
    pauses = bool(compiled(game).model.machine)
    digests = [_digested(game, view) for view in views]
    exact, rough, heard, marks = [], [], 0, 0
    for ply, now in enumerate(observed):
        told = [hashes.of_saying(game, *said[1:]) for said in now.said] if ply else []
        move, rule = (moves[ply - 1].move, named[ply - 1]) if ply else (None, None)
        if move is not None and rule and rule.seen_by and rule.kind != "together":
            told.append(iter([[(0, -1 - move)]]))
        for first, second in (hashes.hashes(each, pauses) for each in told):
            heard, marks = heard + first, marks ^ second
        first, second, _ = digests[ply]
        exact.append((first + heard) % hashes.PRIME)
        rough.append(second ^ marks)
    unseen = [move.move is None for move in moves]
    actors = (
        view.actor if view.mode == Mode.CHANCE else game.players.index(move.by)
        for view, move in zip(views, moves, strict=False)
    )
    clues = [
        _clues(game, move, now, *pair) if pauses else []
        for move, now, pair in zip(moves, observed[1:], pairwise(digests), strict=False)
    ]
    return Evidence(
        spelling=spelling(game),
        pauses=pauses,
        ranked=bool(compiled(game).model.rankings),
        viewer=game.players.index(player),
        plies=len(moves),
        mode=longs_of(view.mode for view in views),
        actor=longs_of(actors),
        seen=longs_of(HIDDEN if move.move is None else move.move for move in moves),
        low=longs_of(each.start for each in ids),
        high=longs_of(each.stop for each in ids),
        exact=longs_of(exact),
        rough=longs_of(rough),
        hidden=longs_of(ply for ply, hidden in enumerate(unseen) if hidden),
        earlier=longs_of(accumulate(unseen, initial=0)),
        clues=longs_of(card for card, _ in chain.from_iterable(clues)),
        marks=longs_of(mark for _, mark in chain.from_iterable(clues)),
        clues_from=longs_of(accumulate(map(len, clues), initial=0)),
    )


def _digested(game: Game, view: View) -> _Digested:
    """Kept for a while, since a game's views all come again at each of its moves."""
    known = _digests.setdefault(compiled(game).program, {})
    if (found := known.get(view)) is None:
        if len(known) >= _MOST_KEPT:
            known.clear()
        pauses = bool(compiled(game).model.machine)
        features = list(hashes.of_view(game, view))
        both = hashes.hashes((terms for _, _, terms in features), pauses)
        found = known[view] = _Digested(*both, _in_sight(game, features) if pauses else {})
    return found


def _in_sight(
    game: Game, features: list[tuple[Field, Entry, hashes.Feature]]
) -> dict[int, tuple[tuple[int, int], ...]]:
    found, deck = dict[int, list[tuple[int, int]]](), compiled(game).model.cards
    for place, (field, entry, terms) in enumerate(features, 1):
        if deck and t.domain_of(field.type) is deck and not field.name.startswith("pause."):
            cards = [x for _, value in unpacked(entry)[1] for x in _cards(game, field.type, value)]
            bits = (
                hashes.marks(place, terms, True) if len(cards) == len(terms) else repeat(_ANY_MARK)
            )
            for card, bit in zip(cards, bits, strict=False):
                found.setdefault(card, []).append((place, bit))
    return {card: tuple(copies) for card, copies in found.items()}


def _cards(game: Game, kind: t.Type, value: int) -> list[int]:
    cards = compiled(game).model.cards
    if not (cards and isinstance(kind, t.One | t.Many | t.Series) and kind.domain is cards):
        return []
    if isinstance(kind, t.One):
        return [cards.originals[value]] if value >= 0 else []
    members = kind.items(value) if isinstance(kind, t.Series) else members_of(value)
    return [cards.originals[each] for each in members]


def _clues(
    game: Game, move: Witnessed, now: Observed, old: _Digested, new: _Digested
) -> list[tuple[int, int]]:
    found, named = list[tuple[int, int]](), list[int]()
    for card, copies in new.cards.items():
        if len(copies) > len(before := old.cards.get(card, ())):
            found += ((card, bit) for place, bit in copies if (place, bit) not in before)
    if move.move is not None:
        named.append(spelling(game).card(move.move))
    for _, message, values in now.said:
        for kind, value in zip(compiled(game).model.messages[message].kinds, values, strict=True):
            named += _cards(game, kind, value)
    return found + [(card, _ANY_MARK) for card in named if card != NOTHING]
