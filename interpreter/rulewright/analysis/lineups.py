"""A kernel that plays whole games between strategies and a learnt policy, and can tie a hand.

A tested seat is barred from one component, or made to take it. Games with the same number share
their luck (common random numbers): a draw is keyed by the turn, the seat and how many it has had in
that turn, so two games fall back into step at each new turn. The seat first chooses as it always
would, and chooses again only if it must, so the games are the same until the bar first bites.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulewright.agents.policy import Policy, new_policy
from rulewright.core.luck import game_key
from rulewright.core.program import NO_MOVE, Failure, Mode
from rulewright.diagnostics.limits import PLAYERS
from rulewright.game import State, internal
from rulewright.game.internal import compiled
from rulewright.runtime.kernels.arrays import (
    Floats,
    Ints,
    Longs,
    index_at,
    ints,
    longs,
    longs_of,
    signed,
)
from rulewright.runtime.kernels.context import ExecutionContext
from rulewright.runtime.kernels.steps import Step
from rulewright.simulation.counting import is_turnless
from rulewright.simulation.faults import explained
from rulewright.simulation.playouts import RandomGenerator

BY_HABIT = -1
"""In place of a listing step: the seat follows the policy."""
_START, _NOW = range(2)
_TEMPERATURE = 0.5
_LOG = 1 << 18
_DRAWS = 4  # for one decision, so that there is room to choose again
_EAGER_DECISIONS = 8  # of a turn, lest a use that costs nothing go on for ever
_ANY, _TAKING, _NOT_TAKING, _USING = range(4)
CHANCES, TAKES, USES, FIRST, _FACTS = range(5)
"""What is counted of each component, for each seat. Only a free choice is a chance or a take, and
`FIRST` is the round of the first take."""


class Marks(NamedTuple):
    """Tables by move id. The first three hold the number of a component, or -1."""

    size: int
    takes: Sequence[int]
    uses: Sequence[int]
    kinds: Sequence[int]
    """Its kind, if that is one such as `buy`, which names other components."""
    stakes: Sequence[int]
    """What is lost by making another move instead: the price of what it takes."""

    def is_taking(self, move: int, component: int) -> bool:
        return component in (self.takes[move], self.kinds[move])


class Handicap(NamedTuple):
    component: int = -1
    within: int = 0
    """0 bars it. Otherwise it must be taken by a chance drawn from the first so many."""
    everyone: bool = False
    """By default, the games take the seats in turn."""
    eager: bool = False
    """It is also used whenever it can be, since a player who never takes it may not know to."""
    most_stake: int = 0
    """The chance is put off while the player's own choice has a higher stake."""
    partner: int = -1
    """A second component, to be taken at the first chance after that."""


class Outcomes(NamedTuple):
    """Each array has a row for each game."""

    moves: Sequence[int]
    ends: NDArray[Any]
    over: NDArray[Any]
    winners: NDArray[Any]
    payoffs: NDArray[Any]
    scores: NDArray[Any]
    facts: NDArray[Any]
    """By seat, component and fact, if there are marks and no handicap."""
    preferred: NDArray[Any]
    """In all, how often one component was taken while another was on offer."""

    def script(self, index: int) -> Sequence[int]:
        return self.moves[self.ends[index - 1] if index else 0 : self.ends[index]]


@dataclass
class _Job:
    policy: Policy
    rng: RandomGenerator
    seed: int
    first: int
    count: int
    players: int
    most_plies: int
    turnless: int
    scored: int
    lineups: int
    listings: Longs
    scripted: int
    script: Longs
    components: int
    takes: Longs
    uses: Longs
    kinds: Longs
    stakes: Longs
    tested: int
    within: int
    everyone: int
    eager: int
    most_stake: int
    partner: int
    watching: int
    room: int
    log: Ints
    movers: Ints
    ends: Longs
    over: Longs
    winners: Longs
    payoffs: Longs
    scores: Longs
    facts: Ints
    preferred: Longs
    offered: Ints
    """By move id, whether it was ever one of several."""
    met: Longs
    """By component, the last decision at which it was on offer."""
    draws: Longs
    """In this turn: each seat's, and then luck's for each seat."""
    choices: Longs
    played: int = 0
    logged: int = 0
    earlier: int = 0
    decision: int = 0
    round: int = 0
    aim: int = 0
    """The tested component, and then its partner."""
    due: int = 0
    """The chances left before the aim must be taken; 0 once it has been."""
    had: int = 0
    stuck: int = 0


def _play_games(ctx: ExecutionContext, job: _Job) -> None:
    """Returns early when the log may fill."""
    while job.played < job.count and job.logged + job.most_plies <= job.room:
        game, start = job.played, job.logged
        _play_game(ctx, job)
        if job.stuck or ctx.failed() or ctx.stopped():
            return
        for index in range(start, job.logged):
            if job.movers[index] >= 0:
                job.policy.note(job.movers[index], job.log[index], -1)
        job.ends[game] = job.earlier + job.logged
        job.over[game] = int(ctx.mode(_NOW) == Mode.OVER)
        if job.over[game]:
            job.winners[game] = ctx.winners(_NOW)
        for player in range(job.players):
            if job.over[game]:
                job.payoffs[game * job.players + player] = ctx.payoff(_NOW, player)
            if job.scored:
                job.scores[game * job.players + player] = ctx.call(Step.SCORE, _NOW, player, 0)
        if ctx.failed():
            return
        job.played += 1


def _play_game(ctx: ExecutionContext, job: _Job) -> None:
    ctx.copy(_NOW, _START)
    rng, turns = job.rng, 0
    rng.seed, rng.draws = game_key(job.seed, job.first + job.played), -2
    job.aim, job.due, job.had = job.tested, 1 + rng.below(max(job.within, 1)), 0
    for player in range(job.players):
        job.choices[player] = 0
    for ply in range(job.most_plies):
        if ctx.mode(_NOW) == Mode.OVER or ctx.stopped():
            return
        if ply == 0 or ctx.turn_ended(_NOW):
            turns += 1
            for stream in range(2 * job.players):
                job.draws[stream] = 0
        player, chance = ctx.actor(_NOW), ctx.mode(_NOW) == Mode.CHANCE
        stream = player + job.players * int(chance)
        job.draws[stream] += _DRAWS
        rng.draws = (turns * 2 * PLAYERS + stream << 30) + job.draws[stream]
        total = ctx.offer(Step.MOVES, _NOW, player)
        if total == 0:
            job.stuck = 1
            return
        if chance and not job.scripted:
            move = ctx.take(rng.below(total))
        elif chance:
            move = job.script[job.earlier + job.logged]
        else:
            job.choices[player] += 1
            job.round = job.choices[player] if job.turnless else (turns - 1) // job.players + 1
            job.policy.ply = ply
            move = _decide(ctx, job, player)
            if ctx.failed():
                return
            job.policy.note(player, move, 1)
        job.log[job.logged], job.movers[job.logged] = move, -1 if chance else player
        job.logged += 1
        ctx.call(Step.APPLY, _NOW, player, move)
        if ctx.failed():
            return


def _decide(ctx: ExecutionContext, job: _Job, player: int) -> int:
    policy, number = job.policy, job.first + job.played
    count = ctx.unpack(policy.moves, policy.spare, 0)
    listing, move = job.listings[number % job.lineups * job.players + player], policy.moves[0]
    if job.scripted:
        move = job.script[job.earlier + job.logged]
    elif count > 1:
        move = _pick(ctx, job, player, listing, _ANY)
    if job.watching:
        _watch(ctx, job, player, move)
    if job.tested < 0 or job.scripted or not (job.everyone or player == number % job.players):
        return move
    taking = _is_wanted(job, move, _TAKING)
    if not job.within:
        return _or(_pick(ctx, job, player, listing, _NOT_TAKING), move) if taking else move
    if job.due and not taking and _shortlist(ctx, job, player, Step.MOVES, _TAKING):
        taking = job.due == 1 and job.stakes[move] <= job.most_stake
        job.due = max(job.due - 1, 1)
        if taking:
            move = _or(_pick(ctx, job, player, listing, _TAKING), move)
    if taking:
        job.due = int(job.partner >= 0 and not job.had)
        job.aim, job.had = job.partner if job.due else job.aim, 1
        return move
    early = job.turnless or job.draws[player] <= _DRAWS * _EAGER_DECISIONS
    if job.eager and early and job.had and job.uses[move] < 0:
        return _or(_pick(ctx, job, player, BY_HABIT, _USING), move)
    return move


def _or(move: int, otherwise: int) -> int:
    return move if move >= 0 else otherwise


def _pick(ctx: ExecutionContext, job: _Job, player: int, listing: int, wanted: int) -> int:
    """-1 if no move is `wanted`. A strategy that likes none of them leaves it to the policy."""
    policy = job.policy
    total = 0 if listing == BY_HABIT else _shortlist(ctx, job, player, listing, wanted)
    if total:
        return policy.moves[index_at(policy.spare, job.rng.below(total))]
    if listing == BY_HABIT and wanted == _ANY:
        policy.count = ctx.unpack(policy.moves, policy.spare, 0)
    elif _shortlist(ctx, job, player, Step.MOVES, wanted) == 0:
        return -1
    policy.weigh(player, _TEMPERATURE)
    return policy.draw(job.rng)


def _shortlist(ctx: ExecutionContext, job: _Job, player: int, listing: int, wanted: int) -> int:
    """Hands the policy those of a step's moves that are `wanted`, and gives their weight."""
    policy, total = job.policy, 0
    policy.count = 0
    if ctx.offer(listing, _NOW, player) == 0:
        return 0
    for index in range(ctx.unpack(policy.moves, policy.spare, 0)):
        move, weight = policy.moves[index], policy.spare[index]
        if _is_wanted(job, move, wanted):
            policy.moves[policy.count], policy.spare[policy.count] = move, weight
            policy.count += 1
            total += weight
    return total


def _is_wanted(job: _Job, move: int, wanted: int) -> bool:
    if wanted == _USING:
        return job.uses[move] == job.tested or job.uses[move] == job.aim
    if wanted == _ANY:
        return True
    return (job.takes[move] == job.aim or job.kinds[move] == job.aim) == (wanted == _TAKING)


def _watch(ctx: ExecutionContext, job: _Job, player: int, move: int) -> None:
    if ctx.failed():
        return
    policy, row = job.policy, (job.played * job.players + player) * job.components
    if job.uses[move] >= 0:
        job.facts[(row + job.uses[move]) * _FACTS + USES] += 1
    _shortlist(ctx, job, player, Step.MOVES, _ANY)
    for index in range(policy.count):
        job.offered[policy.moves[index]] |= int(policy.count > 1)
    _count(job, job.takes, row, move)
    _count(job, job.kinds, row, move)


def _count(job: _Job, marks: Longs, row: int, move: int) -> None:
    policy, facts, taken, free = job.policy, job.facts, marks[move], False
    for index in range(policy.count):
        free = free or marks[policy.moves[index]] != taken
    if not free:
        return
    if taken >= 0:
        facts[(row + taken) * _FACTS + TAKES] += 1
        if facts[(row + taken) * _FACTS + FIRST] == 0:
            facts[(row + taken) * _FACTS + FIRST] = job.round
    job.decision += 1
    for index in range(policy.count):
        other = marks[policy.moves[index]]
        if other >= 0 and job.met[other] != job.decision:
            job.met[other] = job.decision
            facts[(row + other) * _FACTS + CHANCES] += 1
            job.preferred[(taken + 1) * job.components + other] += 1


def play_lineups(
    state: State,
    lineups: Sequence[Sequence[int]],
    weights: Floats,
    seed: int,
    games: range,
    marks: Marks | None = None,
    handicap: Handicap = Handicap(),  # noqa: B008
    scripts: Sequence[Sequence[int]] | None = None,
    offered: Ints | None = None,
) -> Outcomes:
    """A line-up has a listing step, or `BY_HABIT`, for each seat; the games take them in turn.

    Given `scripts`, it only goes through those games. `offered` collects the moves that were open.
    """
    game, count = state.game, len(games)
    players, plies = len(game.players), max(game.ply_limit - state.ply, 0)
    listings = [*chain.from_iterable(lineups)]
    steps = {Step.MOVES, Step.APPLY, *(Step(each) for each in listings if each != BY_HABIT)}
    steps |= {Step.SCORE} if game.has_score else set()
    runner = compiled(game).engine.runner([_play_games], sorted(steps))
    ctx, watching = runner.context(internal.position(state), _NOW + 1), handicap.component < 0
    size, *tables = marks or Marks(0, (), (), (), ())
    takes, uses, kinds, stakes = map(longs_of, tables)
    watched = size if watching else 0
    job = _Job(
        new_policy(game, weights), RandomGenerator(0), signed(seed), games.start, count, players,
        plies, is_turnless(game), game.has_score, len(lineups), longs_of(listings),
        scripts is not None, longs_of(chain.from_iterable(scripts or ())),
        size, takes, uses, kinds, stakes, *handicap, bool(marks) and watching,
        _LOG + plies, ints(_LOG + plies), ints(_LOG + plies), longs(count), longs(count),
        longs(count), longs(count * players), longs(count * players),
        ints(count * players * watched * _FACTS), longs((watched + 1) * watched),
        offered or ints(game.action_count), longs(size), longs(2 * players), longs(players),
    )  # fmt: skip
    moves = array("i")
    while job.played < count:
        job.earlier, job.logged = len(moves), 0
        runner.run(_play_games, [(ctx, job)])
        moves.frombytes(job.log[: job.logged].cast("B"))
        if job.stuck or ctx.failed():
            made = moves[job.ends[job.played - 1] if job.played else 0 :]
            raise explained(state, ctx.failure() or Failure(NO_MOVE), made)

    def table(values: Longs | Ints, *shape: int) -> NDArray[Any]:
        return np.asarray(values)[: int(np.prod(shape))].reshape(shape)

    return Outcomes(
        moves, table(job.ends, count), table(job.over, count), table(job.winners, count),
        table(job.payoffs, count, players), table(job.scores, count, players),
        table(job.facts, count, players, watched, _FACTS),
        table(job.preferred, watched + 1, watched)[1:],
    )  # fmt: skip
