"""The computer player: spends its time or playouts on searches, and reads a move from them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulewright.agents.observation import Observation, is_commit, steps_taken
from rulewright.agents.thinking import ENDLESS, Memory, MoveStats, Thinking, runner_for
from rulewright.core.luck import draw, pick
from rulewright.game import Move
from rulewright.simulation.playouts import RandomGenerator

_MOST_STEPS = 20


class Strength(NamedTuple):
    seconds: float | None
    playouts: int | None


class Computer:
    def __init__(self, strength: Strength, seed: int, number: int, cores: int | None) -> None:
        self._strength = strength
        self._seed, self._number = seed, number
        self._cores = cores
        self._memory = Memory()

    def choose(self, observation: Observation) -> Move:
        if len(observation.moves) == 1:
            return observation.moves[0]
        ranked = self.rank(observation)
        if is_commit(observation) and ranked[0].visits:
            # A commit that could be foreseen could be countered, so mix the good ones.
            weights = [stats.visits * (2 * stats.visits >= ranked[0].visits) for stats in ranked]
            return ranked[pick(self._seed, ~self._number, observation.ply, weights)].move
        return ranked[0].move

    def rank(self, observation: Observation, patient: bool = False) -> list[MoveStats]:
        """The moves, best first."""
        seconds, playouts = self._strength
        if seconds is not None and (steps := min(steps_taken(observation), _MOST_STEPS)):
            seconds /= 2 * (steps + 1)  # so twenty steps take 2.3 thinking times
        rng = RandomGenerator(draw(self._seed, self._number, observation.ply, ENDLESS))
        if patient:
            runner_for(observation.game, None)
        thinking = Thinking(observation, rng, seconds, playouts, 1 if playouts else self._cores)
        # With a count of playouts, a choice must not depend on earlier ones.
        statistics = thinking.statistics(Memory() if playouts else self._memory)
        return _best_first(sorted(statistics, key=lambda _: rng.below(ENDLESS)))


def _best_first(moves: Sequence[MoveStats]) -> list[MoveStats]:
    """Open moves by how much the search liked them; proved ones where their values put them."""
    ranked = sorted((x for x in moves if x.proved is None), key=lambda x: (-x.visits, -x.value))
    for stats in sorted((x for x in moves if x.proved is not None), key=lambda x: -x.visits):
        worse = (i for i, other in enumerate(ranked) if _is_better(stats, other))
        ranked.insert(next(worse, len(ranked)), stats)
    return ranked


def _is_better(proved: MoveStats, other: MoveStats) -> bool:
    if other.proved is None and not 0 < proved.value < 1:
        return proved.value >= 1
    return proved.value > other.value
