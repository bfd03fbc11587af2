"""A player's information, laid out in arrays for the kernel in `chain`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from weakref import WeakKeyDictionary

from rulewright.agents.sampling import hashes
from rulewright.core.program import Mode, Program
from rulewright.game import Game
from rulewright.game.internal import compiled, move_rule
from rulewright.game.observing import Observed, Witnessed
from rulewright.runtime.kernels.arrays import Longs, longs_of
from rulewright.views.sight import View

HIDDEN = -1
_MOST_KEPT = 8192

_hashed: WeakKeyDictionary[Program, dict[View, tuple[int, int]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Spelling:
    """How the ids of a game's moves are made of digits, one for each input."""

    bases: Longs
    """By rule, its first id; and last, the number of ids."""
    inputs: Longs
    """By rule, where its inputs begin in the arrays below."""
    stride: Longs
    size: Longs
    kind: Longs

    def rule(self, move: int) -> int:
        rule = 0
        while self.bases[rule + 1] <= move:
            rule += 1
        return rule

    def digit(self, move: int, rule: int, place: int) -> int:
        return (move - self.bases[rule]) // self.stride[place] % self.size[place]

    def exchanged(self, move: int, old: int, new: int) -> int:
        """The move with each thing by which `new` differs from `old` put in the other's place."""
        rule, model = self.rule(move), self.rule(old)
        if self.rule(new) != model:
            return move
        for place in range(self.inputs[rule], self.inputs[rule + 1]):
            digit = self.digit(move, rule, place)
            for other in range(self.inputs[model], self.inputs[model + 1]):
                was, now = self.digit(old, model, other), self.digit(new, model, other)
                if self.kind[other] == self.kind[place] and (digit == was) != (digit == now):
                    move += (was + now - 2 * digit) * self.stride[place]
                    break
        return move


@dataclass(frozen=True)
class Evidence:
    """Arrays have an entry for each ply, unless they say otherwise."""

    spelling: Spelling
    ranked: int
    """Whether a move can be illegal because others are preferred."""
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
    exact, rough, heard, marks = [], [], 0, 0
    for ply, now in enumerate(observed):
        told = [hashes.of_saying(game, *said[1:]) for said in now.said] if ply else []
        move, rule = (moves[ply - 1].move, named[ply - 1]) if ply else (None, None)
        if move is not None and rule and rule.seen_by and rule.kind != "together":
            told.append(iter([[(0, -1 - move)]]))
        for first, second in map(hashes.hashes, told):
            heard, marks = heard + first, marks ^ second
        first, second = _hashes(game, now.view)
        exact.append((first + heard) % hashes.PRIME)
        rough.append(second ^ marks)
    unseen = [move.move is None for move in moves]
    actors = (
        view.actor if view.mode == Mode.CHANCE else game.players.index(move.by)
        for view, move in zip(views, moves, strict=False)
    )
    return Evidence(
        spelling=_spelling(game),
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
    )


def _hashes(game: Game, view: View) -> tuple[int, int]:
    """Kept for a while, since a game's views all come again at each of its moves."""
    known = _hashed.setdefault(compiled(game).program, {})
    if (found := known.get(view)) is None:
        if len(known) >= _MOST_KEPT:
            known.clear()
        found = known[view] = hashes.hashes(hashes.of_view(game, view))
    return found


def _spelling(game: Game) -> Spelling:
    rules, kinds = compiled(game).model.moves, dict[Hashable, int]()
    strides, sizes, sorts = [], [], []
    for rule in rules:
        stride = rule.count
        for parameter in rule.parameters:
            stride //= parameter.size
            strides.append(stride)
            sizes.append(parameter.size)
            sort = parameter.domain or (parameter.low, parameter.size)
            sorts.append(kinds.setdefault(sort, len(kinds)))
    bases = [*(rule.base for rule in rules), game.action_count]
    inputs = accumulate((len(rule.parameters) for rule in rules), initial=0)
    return Spelling(*map(longs_of, (bases, inputs, strides, sizes, sorts)))
