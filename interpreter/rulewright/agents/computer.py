"""The computer player: spends its time or playouts on searches, and reads a move from them."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.agents.observation import Observation
from rulewright.agents.search import DEEPEST, WORK, Search, search
from rulewright.agents.survey import judge_for, judging_step, survey
from rulewright.agents.tree import NODE_BYTES, Tree, descend, new_tree
from rulewright.core.luck import draw, pick
from rulewright.engines.rig import Runner
from rulewright.game import Move, State
from rulewright.native.arrays import floats, ints, longs
from rulewright.simulation.playouts import Dice, playout_steps

MEMORY = 96 << 20
"""Bytes, for all of one search's trees. The part kept for the next move is copied out of them."""
_SAMPLES = 24
_PLAYOUTS_A_MOVE = 4  # in each sampled state
_TYPICAL_PLIES = 50
_ENDLESS = 1 << 62
_TIME_FOR_COMPILER = 0.6
_TIME_FOR_SURVEY = 0.2


class Strength(NamedTuple):
    seconds: float | None
    playouts: int | None


@dataclass
class Line:
    """What the searches found for one move."""

    move: Move
    visits: int = 0
    means: list[tuple[float, int]] = field(default_factory=list)
    """From each search, with the weight that it deserves."""
    proved: float | None = None

    @property
    def value(self) -> float:
        if self.proved is not None:
            return self.proved
        weight = sum(weight for _, weight in self.means)
        return sum(mean * weight for mean, weight in self.means) / weight if weight else 0.5


class Computer:
    def __init__(self, strength: Strength, seed: int, number: int, cores: int | None) -> None:
        self._strength = strength
        self._seed, self._number = seed, number
        self._cores = cores
        self._root: State | None = None
        self._trees: list[Tree] = []

    def choose(self, observation: Observation) -> Move:
        if len(observation.moves) == 1:
            return observation.moves[0]
        ranked, known = self.rank(observation), observation._known
        if known and len(known.to_move) > 1 and ranked[0].visits:
            # A commit that could be foreseen could be countered, so mix the good ones.
            weights = [line.visits * (2 * line.visits >= ranked[0].visits) for line in ranked]
            return ranked[pick(self._seed, ~self._number, observation.ply, weights)].move
        return ranked[0].move

    def rank(self, observation: Observation) -> list[Line]:
        """The moves, best first."""
        game, (seconds, playouts) = observation.game, self._strength
        if seconds is not None and observation._steps:
            seconds /= 2 * (observation._steps + 1)  # so twenty steps take 2.3 thinking times
        clock = _Clock(seconds)
        runner = game._engine.runner(
            [search, survey],
            [*playout_steps(game._program), judging_step(game)],
            (playouts or _ENDLESS) * _TYPICAL_PLIES,
            clock.share(_TIME_FOR_COMPILER),
        )
        dice = Dice(draw(self._seed, self._number, observation.ply, _ENDLESS))
        lines = {move.id: Line(move) for move in observation.moves}
        cores = 1 if playouts else max(min(self._cores or runner.cores, runner.cores), 1)
        thinking = _Thinking(observation, runner, clock, dice, lines, cores)
        if observation._known:
            self._search_known(thinking, observation._known, playouts)
        else:
            _search_samples(thinking, playouts)
        shuffled = sorted(lines.values(), key=lambda _: dice.roll(_ENDLESS))
        if not observation._known:
            return sorted(shuffled, key=lambda line: (not line.visits, -line.value))
        return _best_first(shuffled)

    def _search_known(self, thinking: _Thinking, state: State, playouts: int | None) -> None:
        jobs = [thinking.job(state, playouts or _ENDLESS) for _ in range(thinking.cores)]
        since = _moves_between(self._root, state)
        # The value of a cut playout is measured from the root, so it does not carry over.
        if since is not None and not (jobs[0].judge.sign and self._was_cut):
            for job, old in zip(jobs, self._trees, strict=False):
                node = descend(old, since)
                if node is not None and old.first[node] and old.used <= job.tree.room:
                    job.old, job.kept = old, node
        self._root, self._trees = None, []
        thinking.run(list(zip([state] * len(jobs), jobs, strict=True)), thinking.clock.share(1))
        if not playouts:
            self._root, self._trees = state, [job.tree for job in jobs]
            self._was_cut = jobs[0].judge.cuts > jobs[0].played

    _was_cut = False


class _Clock:
    def __init__(self, seconds: float | None) -> None:
        self._end = None if seconds is None else time.perf_counter() + seconds

    def share(self, part: float) -> float | None:
        """That part of the time left."""
        return None if self._end is None else max(self._end - time.perf_counter(), 0) * part


@dataclass
class _Thinking:
    """The work on one move."""

    observation: Observation
    runner: Runner
    clock: _Clock
    dice: Dice
    lines: dict[int, Line]
    cores: int

    def job(self, state: State, playouts: int) -> Search:
        game, players = state.game, len(state.game.players)
        room = max(MEMORY // NODE_BYTES // self.cores, 2 * len(self.lines) + 1)
        tree = new_tree(room, players)
        return Search(
            tree=tree,
            old=tree,
            kept=-1,
            dice=Dice(self.dice.roll(_ENDLESS)),
            judge=judge_for(game, self.runner, self.clock.share(_TIME_FOR_SURVEY / self.cores)),
            player=game.players.index(self.observation.player),
            plies_left=game.ply_limit - state.ply,
            playouts=playouts,
            evenly=self.observation._known is None,
            results=floats(players),
            moves=longs(game.action_count),
            weights=longs(game.action_count),
            path=ints(DEEPEST + 1),
            credit=ints(DEEPEST),
            choosers=ints(DEEPEST),
        )

    def run(self, work: list[tuple[State, Search]], seconds: float | None) -> None:
        rigs = [(self.runner.rig(state._position, WORK + 1), job) for state, job in work]
        self.runner.run(search, rigs, seconds)
        for _, job in work:
            tree = job.tree
            for index in range(tree.count[0]):
                child, figures = tree.first[0] + index, tree.tally[0] + index
                line, visits = self.lines.get(tree.move[child]), tree.visits[figures]
                if line and visits:
                    line.visits += visits
                    line.means.append((tree.mean[figures], 1 if job.evenly else visits))
                    if tree.proof[child] and child == figures and not job.evenly:
                        line.proved = tree.mean[child]


def _search_samples(thinking: _Thinking, playouts: int | None) -> None:
    """Searches states that fit what the player has seen, each as if it were the truth."""
    observation, samples = thinking.observation, _SAMPLES
    if playouts:
        samples = min(max(playouts // (_PLAYOUTS_A_MOVE * len(observation.moves)), 1), _SAMPLES)
    for left in range(samples, 0, -thinking.cores):
        work = []
        for _ in range(min(left, thinking.cores)):
            state = observation.sample(thinking.dice.roll(_ENDLESS))
            if observation.player in state.to_move:  # the nearest fit may not be a fit
                work.append((state, thinking.job(state, (playouts or _ENDLESS) // samples)))
        thinking.run(work, thinking.clock.share(min(thinking.cores / left, 1)))
        if thinking.clock.share(1) == 0:
            return


def _best_first(lines: list[Line]) -> list[Line]:
    """Open moves by how much the search liked them; proved ones where their values put them."""
    ranked = sorted((x for x in lines if x.proved is None), key=lambda x: (-x.visits, -x.value))
    for line in sorted((x for x in lines if x.proved is not None), key=lambda x: -x.visits):
        worse = (i for i, other in enumerate(ranked) if _is_better(line, other))
        ranked.insert(next(worse, len(ranked)), line)
    return ranked


def _is_better(proved: Line, other: Line) -> bool:
    return proved.value > other.value or (proved.value >= 1 and other.proved is None)


def _moves_between(root: State | None, state: State | None) -> list[int] | None:
    """The moves from `root` to `state`, if it came that way with no commits on the road."""
    moves: list[int] = []
    while root and state and state.last and state.ply > root.ply:
        moves.insert(0, state.last[1].id)
        state = state.previous
        if state and len(state.to_move) > 1:
            return None
    return moves if root and state is root and len(root.to_move) == 1 else None
