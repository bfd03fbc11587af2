"""Looks for the shortest game that shows a fault, by a randomised form of delta debugging.

Each round plays many variations of the best game so far, none longer than it: with runs of whole
turns dropped, with moves dropped together with their answers, with single moves dropped, and played
afresh from some point on. A scripted move that has become illegal is passed over, so most
variations are still whole games.
"""

from collections.abc import Sequence
from random import Random

from rulewright.core.program import Failure
from rulewright.game.internal import compiled
from rulewright.validation.search import Search, moves_of
from rulewright.validation.trials import MOST_BIASED

_PATIENCE = 6  # rounds without a gain
_SHARES = 24  # a round gets this part of the budget
_MOST_GAMES = 3000
_MOST_FAILURES = 60
_FAVOUR = 12


def shrunk(search: Search, failure: Failure, game: Sequence[int]) -> tuple[Failure, Sequence[int]]:
    wanted, left, stale = (failure.fault, failure.rule), search.budget.moves, 0
    moves = compiled(search.game).model.moves
    declared = next((each.base for each in moves if each.answer), search.game.action_count)
    movers: Sequence[int] = search.play(1, len(game), scripts=[game]).movers
    while game and left > 0 and stale < _PATIENCE and not search.exhausted:
        count = max(4, min(_MOST_GAMES, search.budget.moves // _SHARES // len(game)))
        scripts = _variations(search.rng, game, movers, count, declared)
        bias = _favouring(search, game) if stale % 2 else None
        batch = search.play(count, len(game), bias, scripts, _MOST_FAILURES)
        left, stale = left - len(batch.moves) - count, stale + 1
        for index, found in batch.failures.items():
            made = moves_of(batch, index)
            # An equal is taken too: another game of the same length may shrink further.
            if (found.fault, found.rule) == wanted and len(made) <= len(game):
                stale *= len(made) == len(game)
                end = batch.ends[index]
                failure, game, movers = found, made, batch.movers[end - len(made) : end]
    return failure, game


def _variations(
    rng: Random, game: Sequence[int], movers: Sequence[int], count: int, declared: int
) -> list[Sequence[int]]:
    owners = [mover if mover >= 0 else -1 - mover for mover in movers]
    turns = [ply for ply in range(len(game)) if not ply or owners[ply] != owners[ply - 1]]
    turns.append(len(game))
    # An answer makes sense only after the move that led to its question.
    wholes = [ply for ply, move in enumerate(game) if move < declared or not ply] + [len(game)]

    def without(edges: Sequence[int]) -> list[int]:
        size = int(len(edges) ** rng.random())
        start = int(rng.random() * (len(edges) - size))
        return [*game[: edges[start]], *game[edges[start + size] :]]

    def variation(kind: int) -> Sequence[int]:
        if kind < 2 and len(wholes) <= len(game) and rng.random() < 0.5:
            return without(wholes)
        if kind < 2:
            return without(turns if kind else range(len(game) + 1))
        return game[: int(rng.random() * len(game))] if kind == 2 else ()

    return [variation(number % 4) for number in range(count)]


def _favouring(search: Search, game: Sequence[int]) -> list[int] | None:
    """What the game did, and above all what it did last, is likely to matter."""
    if search.game.action_count > MOST_BIASED:
        return None
    weights = [1] * search.game.action_count
    for move in game:
        weights[move] = _FAVOUR
    weights[game[-1]] *= _FAVOUR
    return weights
