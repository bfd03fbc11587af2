"""The work on one move, within the time and the memory.

Tree search uses root parallelisation: each core grows a tree of its own, and the visits and results
of their first moves are added up. The part of a tree that the game has since entered is kept for
next time, as is alpha-beta's table.
"""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.agents import alphabeta
from rulewright.agents.ismcts import ENTRY_BYTES, Ismcts
from rulewright.agents.judge import calibrate
from rulewright.agents.methods import ALPHA_BETA, GUIDE, REPLIES, VALUE, Skill
from rulewright.agents.network import Network, new_network, no_network
from rulewright.agents.observation import Observation, is_commit, known_state
from rulewright.agents.policy import WIDTH, new_policy
from rulewright.agents.preparing import kernel_for, parts_of, runner_for, style_for, uses_priors
from rulewright.agents.priors import TRIAL
from rulewright.agents.rollout import Rollout
from rulewright.agents.sampling import sampler
from rulewright.agents.sampling.chain import fit, fits, settle
from rulewright.agents.sampling.evidence import evidence, observations
from rulewright.agents.sampling.replay import Chain
from rulewright.agents.search import DEEPEST, Search, inherit
from rulewright.agents.survey import LONGEST, new_judge
from rulewright.agents.tree import NODE_BYTES, UNTRIED, Tree, descend, new_tree
from rulewright.game import Game, Move, State
from rulewright.game.internal import position
from rulewright.runtime.kernels.arrays import Longs, floats, ints, longs, longs_of
from rulewright.runtime.kernels.context import ExecutionContext
from rulewright.simulation.playouts import RandomGenerator

MEMORY = 96 << 20
"""Bytes, for all of one search's trees. The part kept for the next move is copied out of them."""
_BYTES_A_SECOND = 16 << 20  # a short search makes do with less, unless it has many moves to try
_BYTES_A_MOVE = 160 << 10
ENDLESS = 1 << 62
_NODES_A_PLAYOUT = 40
"""Alpha-beta tries so many moves in about the time of a playout."""
_NODES_A_SECOND = 1 << 20
_NODES_AN_ENTRY = 8
_AMPLE = 800  # with no clock to stop it, the sampler gets its whole budget at so many playouts

# Each is a part of the time that is then left.
_FOR_COMPILER = 0.6
_FOR_SURVEY = 0.2
_FOR_FITTING, _FOR_REFITTING = 0.5, 0.9
_AT_LEAST = 0.3  # of the whole time, for guessing and searching


@dataclass
class MoveStats:
    """What the searches found for one move."""

    move: Move
    visits: int = 0
    total: float = 0.0
    proved: float | None = None
    prior: float = 0.0
    payoff: float | None = None
    """From 0 to 1, where no move can change it and `value` measures the score."""

    @property
    def value(self) -> float:
        if self.proved is not None:
            return self.proved
        return self.total / self.visits if self.visits else 0.5


@dataclass
class Memory:
    """What one move's thinking leaves for the next."""

    root: State | None = None
    trees: Sequence[Tree] = ()
    player: str = ""
    guesses: Sequence[Sequence[int]] = ()
    table: Longs | None = None
    basis: tuple[Game, Skill | None] | None = None
    """What the figures rest on."""


class Thinking:
    def __init__(
        self,
        observation: Observation,
        rng: RandomGenerator,
        seconds: float | None,
        playouts: int | None,
        cores: int | None,
        skill: Skill | None,
    ) -> None:
        """With no `skill`, the method is the one that seems to suit the game."""
        self._end = None if seconds is None else time.perf_counter() + seconds
        self._observation, self._rng, self._playouts = observation, rng, playouts or ENDLESS
        self._memory, self._least = MEMORY, (seconds or 0) * _AT_LEAST
        if seconds is not None:
            wanted = max(
                int(_BYTES_A_SECOND * max(seconds, 1)), _BYTES_A_MOVE * len(observation.moves)
            )
            self._memory = min(wanted, MEMORY)
        self._game = game = observation.game
        style = style_for(game, self._share(_FOR_COMPILER), self._share(_FOR_SURVEY / 2))
        self._basis, self._skill = (game, skill), skill or Skill(style.method)
        self._parts = parts_of(game, self._skill.method)
        if is_commit(observation):
            self._parts &= ~ALPHA_BETA
        self._style = style = style.using(self._parts)
        self._kernel = kernel_for(game, style, self._parts)
        self._runner = runner = runner_for(game, style, self._parts, self._share(_FOR_COMPILER / 2))
        self._cores = max(min(cores or runner.cores, runner.cores), 1)

    def statistics(self, memory: Memory, lines: int) -> list[MoveStats]:
        """At least the best `lines` of them have true values."""
        if memory.basis != self._basis:
            vars(memory).update(vars(Memory(basis=self._basis)))
        known = known_state(self._observation)
        if known and self._parts & ALPHA_BETA:
            return self._deepen(known, memory, lines)
        seat = self._game.players.index(self._observation.player)
        low, high = self._game.payoff_range
        paid = (self._style.payoffs[seat] - low) / max(high - low, 1) if self._style.aim else None
        statistics = {move.id: MoveStats(move, payoff=paid) for move in self._observation.moves}
        for tree in self._search(known, memory) if known else self._guess(memory):
            for index in range(tree.count[0]):
                child, figures = tree.first[0] + index, tree.statistics[0] + index
                if stats := statistics.get(tree.move[child]):
                    stats.prior = tree.prior[child]
                    stats.visits += tree.visits[figures]
                    stats.total += tree.visits[figures] * tree.mean[figures]
                    if tree.proof[child] and child == figures:
                        stats.proved = tree.mean[child]
        return list(statistics.values())

    def _share(self, part: float) -> float | None:
        return None if self._end is None else max(self._end - time.perf_counter(), 0) * part

    def _run(self, work: Sequence[tuple[Any, Any]], searches: list[Search]) -> None:
        if self._style.aim:
            judges = [(ctx, each.judge) for (ctx, _), each in zip(work, searches, strict=True)]
            self._runner.run(calibrate, judges, self._share(_FOR_SURVEY))
        self._runner.run(self._kernel, work, self._share(1))

    def _deepen(self, state: State, memory: Memory, lines: int) -> list[MoveStats]:
        game, ids = self._game, [move.id for move in self._observation.moves]
        nodes = min(self._playouts * _NODES_A_PLAYOUT, ENDLESS)
        wanted = min(nodes, self._memory // 16, (self._share(1) or 1) * _NODES_A_SECOND)
        if memory.table is None or len(memory.table) < wanted / 2:
            memory.table = longs(1 << int(wanted).bit_length())
        room = min(game.action_count * alphabeta.SLOTS, self._memory // 64)
        jobs = [
            alphabeta.AlphaBeta(
                new_judge(game, self._style), self._network(), self._style.noisy, memory.table,
                len(memory.table) - 1, game.ply_limit - state.ply, nodes, min(lines, len(ids)),
                len(ids), longs_of(sorted(ids, key=lambda _: self._rng.below(ENDLESS))),
                longs(len(ids)), longs(room), longs(room), longs(room), room,
                longs(alphabeta.SLOTS), ints(alphabeta.HISTORY),
            )
            for _ in range(self._cores)
        ]  # fmt: skip
        work = [(self._runner.context(position(state), alphabeta.SLOTS), job) for job in jobs]
        self._runner.run(self._kernel, work, self._share(1))
        deepest = max(jobs, key=lambda job: job.depth)
        return [  # the visits give only the order
            MoveStats(game.move(move), visits, visits * alphabeta.chance(value))
            for visits, move, value in zip(range(len(ids), 0, -1), deepest.best, deepest.values)  # noqa: B905
        ]

    def _network(self) -> Network:
        return new_network(self._game, self._skill.network) if self._parts & VALUE else no_network()

    def _rollout(self) -> Rollout:
        game, weights, room = self._game, self._skill.policy, DEEPEST + LONGEST
        policy = new_policy(game, weights or floats(WIDTH), self._observation if weights else None)
        replies = game.action_count * len(game.players) if self._parts & REPLIES else 1
        return Rollout(self._parts, policy, ints(replies), longs(room), room)

    def _search(self, state: State, memory: Memory) -> list[Tree]:
        jobs = [self._job(NODE_BYTES, self._game.ply_limit - state.ply) for _ in range(self._cores)]
        work = [(self._runner.context(position(state), TRIAL + 1), job) for job in jobs]
        if (since := _moves_between(memory.root, state)) is not None:
            self._inherit(work, memory.trees, since)
        memory.root, memory.trees = None, ()
        self._run(work, jobs)
        trees = [job.tree for job in jobs]
        # A score, or a cut playout, is valued from the root, so its value does not carry over.
        if jobs[0].judge.cuts <= jobs[0].played and not self._style.aim:
            memory.root, memory.trees = state, trees
        return trees

    def _inherit(
        self, work: list[tuple[ExecutionContext, Search]], trees: Sequence[Tree], since: list[int]
    ) -> None:
        """Copies out what is still of use, so that the old trees go before the new ones grow."""
        for (_, job), old in zip(work, trees, strict=False):
            node = descend(old, since)
            if node is not None and old.first[node] and old.used <= job.tree.room:
                job.old, job.kept = old, node
        self._runner.run(inherit, work)
        for _, job in work:
            job.old = job.tree

    def _guess(self, memory: Memory) -> list[Tree]:
        game, player, run = self._game, self._observation.player, self._runner.run
        seen = evidence(game, player, observations(player, self._observation.information))
        if self._end is not None:  # going over a long game can take all the time there is
            self._end = max(self._end, time.perf_counter() + self._least)
        starts = [*(memory.guesses if memory.player == player else ()), *[()] * self._cores]
        work = []
        for start in starts[: self._cores]:
            chain = sampler.new_chain(game, seen, self._rng.below(ENDLESS), start)
            if self._end is None:
                share = min(self._playouts, _AMPLE)
                chain.budget = sampler.BUDGET[self._runner.name] * share // _AMPLE
                chain.budget = min(chain.budget, sampler.budget_for(game, self._runner))
            chain.mixing_steps = min(chain.mixing_steps, self._playouts)
            work.append((sampler.context_for(game, self._runner, chain), chain))
        run(fit, work, self._share(_FOR_FITTING))
        if self._parts & GUIDE and (unfit := [each for each in work if not fits(each[1])]):
            # The guide trusts what it is shown, so a near fit does more harm than a short search.
            run(fit, unfit, self._share(_FOR_REFITTING))
        if unfinished := [(ctx, chain) for ctx, chain in work if not chain.ready]:
            # With no guess the move would be random, and native code soon finishes one.
            time_left = None if self._runner.name == "native" else self._share(_FOR_FITTING)
            run(settle, unfinished, time_left)
        jobs = [(ctx, self._ismcts_job(chain)) for ctx, chain in work if chain.ready]
        self._run(jobs, [job.search for _, job in jobs])
        memory.player = player
        memory.guesses = [chain.guess.moves[: seen.plies].tolist() for _, chain in work]
        return [job.search.tree for _, job in jobs]

    def _ismcts_job(self, chain: Chain) -> Ismcts:
        moves, plies_left = self._observation.moves, self._game.ply_limit - self._observation.ply
        job = self._job(NODE_BYTES + ENTRY_BYTES // _NODES_AN_ENTRY + 1, plies_left)
        tree = job.tree
        tree.first[0] = tree.statistics[0] = tree.allot(len(moves))
        tree.count[0] = len(moves)
        for child, move in enumerate(moves, tree.first[0]):
            tree.move[child], tree.uncertainty[child] = move.id, UNTRIED
        capacity = min(tree.room // _NODES_AN_ENTRY, 2 * self._playouts) + 1
        return Ismcts(job, chain, capacity, longs(capacity), ints(capacity))

    def _job(self, node_bytes: int, plies_left: int) -> Search:
        game, style = self._game, self._style
        room = max(self._memory // node_bytes // self._cores, 2 * len(self._observation.moves) + 1)
        tree = new_tree(room, len(game.players))
        return Search(
            tree=tree,
            old=tree,
            kept=-1,
            rng=RandomGenerator(self._rng.below(ENDLESS)),
            judge=new_judge(game, style),
            rollout=self._rollout(),
            network=self._network(),
            exploration=style.exploration,
            rave_constant=style.rave_constant,
            priors=uses_priors(style, self._parts),
            player=game.players.index(self._observation.player),
            plies_left=plies_left,
            playouts=self._playouts,
            moves=longs(game.action_count),
            weights=longs(game.action_count),
            path=ints(DEEPEST + 1),
            credit=ints(DEEPEST),
            choosers=ints(DEEPEST),
            passed=ints(DEEPEST),
            makers=longs(game.action_count),
        )


def _moves_between(root: State | None, state: State | None) -> list[int] | None:
    """The moves from `root` to `state`, if it came that way with no commits on the road."""
    moves: list[int] = []
    while root and state and state.last and state.ply > root.ply:
        moves.insert(0, state.last[1].id)
        state = state.previous
        if state and len(state.to_move) > 1:
            return None
    return moves if root and state is root and len(root.to_move) == 1 else None
