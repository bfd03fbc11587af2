"""Teaches the value function by self-play, as a kernel: TD(lambda), as in TD-Gammon.

Each player looks one move ahead and takes the best, or now and then one at random. After a stretch
of play, each of its positions is moved towards its lambda-return, from the last one back. A random
move cuts that return off, since it says nothing of the position before it.
"""

from dataclasses import dataclass
from math import sqrt

from rulewright.agents.judge import ROOT, WORK, Judge, calibrate, set_base, value
from rulewright.agents.methods import VALUE
from rulewright.agents.network import Network, feed, list_inputs, new_network
from rulewright.agents.survey import LONGEST, Style, new_judge
from rulewright.core.program import Mode
from rulewright.game import Game
from rulewright.runtime.kernels.arrays import ROW, Floats, Ints, Longs, add_row, floats, ints, longs
from rulewright.runtime.kernels.context import ExecutionContext
from rulewright.runtime.kernels.steps import Step
from rulewright.simulation.playouts import RandomGenerator, play_out, random_move

_STRETCH = 128  # plies
_FIRST = WORK + 1
SLOTS = _FIRST + _STRETCH + 1
_LAMBDA = 0.7
_EXPLORING = 12  # one choice in this many is at random
_SAMPLES = 24  # random games, which give the scales
_HEAD_RATE, _GROUP_RATE = 0.1, 0.05


@dataclass
class Learner:
    network: Network
    judge: Judge
    rng: RandomGenerator
    plies: int
    """The most in one game."""
    moves: Longs
    spare: Longs
    explored: Ints
    """By slot, whether the move from it was at random."""
    returns: Floats
    errors: Floats
    """Of the hidden layer."""
    rate: float = 0.0
    most_games: int = 0
    games: int = 0


def initialise(ctx: ExecutionContext, job: Learner) -> None:
    """Gives the weights small random values, and scales that suit what random games show."""
    network, weights = job.network, job.network.weights
    for index in range(network.scales):
        size = 0.3 if index >= (network.inputs + 1) * ROW else 0.03
        weights[index] = size * (job.rng.below(2001) - 1000) / 1000.0
    for index in range(network.inputs + 1):
        weights[network.scales + index] = 1.0
    _prepare(ctx, job)
    total, squares = 0.0, 0.0
    for _ in range(_SAMPLES):
        ctx.copy(WORK, ROOT)
        for _ in range(job.plies):
            if play_out(ctx, WORK, job.rng, 1) == 0:
                break
            list_inputs(ctx, WORK, network)
            for index in range(network.count):
                at = network.scales + network.active[index]
                weights[at] = min(weights[at], 1.0 / network.sizes[index])
        value(ctx, WORK, job.judge)
        ctx.recover()
        total += job.judge.results[0] / _SAMPLES
        squares += job.judge.results[0] * job.judge.results[0] / _SAMPLES
    # Scores lie close together in the range of the payoffs, and wins and losses do not.
    spread = 4.0 * sqrt(max(squares - total * total, 0.0))
    weights[network.scales + network.inputs] = min(max(spread, 0.2), 1.0) if spread else 1.0


def _prepare(ctx: ExecutionContext, job: Learner) -> None:
    if job.judge.aim and job.judge.best < job.judge.worst:
        calibrate(ctx, job.judge)
    set_base(ctx, job.judge)


def learn_values(ctx: ExecutionContext, job: Learner) -> None:
    _prepare(ctx, job)
    while job.games < job.most_games:
        ctx.copy(_FIRST, ROOT)
        left = job.plies
        while left:
            last = _play(ctx, job, min(left, _STRETCH))
            if ctx.stopped():
                return
            if ctx.failed() or last == _FIRST:
                break
            left = 0 if ctx.mode(last) == Mode.OVER else left - (last - _FIRST)
            for player in range(job.network.players):
                job.returns[player] = _worth(ctx, job, last, player, left == 0)
            for back in range(last - _FIRST):
                _update(ctx, job, last - 1 - back)
            ctx.copy(_FIRST, last)
        ctx.recover()
        job.games += 1


def _play(ctx: ExecutionContext, job: Learner, plies: int) -> int:
    """Each position goes in the next slot. Gives the last."""
    for slot in range(_FIRST, _FIRST + plies):
        if ctx.mode(slot) == Mode.OVER or ctx.failed() or ctx.stopped():
            return slot
        player, move = ctx.actor(slot), -1
        job.explored[slot] = 0
        if ctx.mode(slot) != Mode.PLAYER:  # a look ahead would show the others' commits
            move = random_move(ctx, slot, player, job.rng)
        elif ctx.offer(Step.MOVES, slot, player):
            move = _choose(ctx, job, slot, player)
        if move < 0:
            return slot
        ctx.copy(slot + 1, slot)
        ctx.call(Step.APPLY, slot + 1, player, move)
    return _FIRST + plies


def _choose(ctx: ExecutionContext, job: Learner, slot: int, player: int) -> int:
    count, best, chosen = ctx.unpack(job.moves, job.spare, 0), -1.0, 0
    if count == 1:
        return job.moves[0]
    if job.rng.below(_EXPLORING) == 0:
        job.explored[slot] = 1
        return job.moves[job.rng.below(count)]
    for index in range(count):
        ctx.copy(WORK, slot)
        ctx.call(Step.APPLY, WORK, player, job.moves[index])
        worth = _worth(ctx, job, WORK, player, ctx.failed() or ctx.mode(WORK) == Mode.OVER)
        if worth > best:
            best, chosen = worth, index
    return job.moves[chosen]


def _worth(ctx: ExecutionContext, job: Learner, slot: int, player: int, ends: bool) -> float:
    if ends:
        value(ctx, slot, job.judge)
        ctx.recover()
        return job.judge.results[player]
    feed(ctx, slot, job.network)
    return job.network.result(player)


def _update(ctx: ExecutionContext, job: Learner, slot: int) -> None:
    """One step of gradient descent, normalised by the size of each layer's input."""
    network, weights, hidden = job.network, job.network.weights, job.network.hidden
    feed(ctx, slot, network)
    inner, outer = 1.0, 0.0
    for index in range(network.count):
        inner += network.size(index) * network.size(index)
    for unit in range(ROW):
        hidden[unit], job.errors[unit] = max(hidden[unit], 0.0), 0.0
        outer += hidden[unit] * hidden[unit]
    for output in range(network.outputs):
        guess, head = network.result(output), network.head + output * ROW
        error = 0.0 if job.explored[slot] else job.returns[output] - guess
        job.returns[output] = guess + _LAMBDA * error
        error *= job.rate / network.spread()
        for group in range(network.groups):
            weights[network.entry(group // 2, group % 2, output)] += _GROUP_RATE * error
        add_row(job.errors, 0, weights, head, error)
        add_row(weights, head, hidden, 0, _HEAD_RATE * error / outer)
    for unit in range(ROW):
        job.errors[unit] *= 1.0 / inner if unit and hidden[unit] > 0.0 else 0.0
    add_row(weights, network.inputs * ROW, job.errors, 0, 1.0)
    for index in range(network.count):
        add_row(weights, network.active[index] * ROW, job.errors, 0, network.size(index))


def new_learner(game: Game, style: Style, weights: Floats, seed: int) -> Learner:
    return Learner(
        new_network(game, weights), new_judge(game, style.using(VALUE)), RandomGenerator(seed),
        min(LONGEST, game.ply_limit), longs(game.action_count), longs(game.action_count),
        ints(SLOTS), floats(len(game.players)), floats(ROW),
    )  # fmt: skip
