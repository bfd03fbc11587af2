"""Kernel code that plays a guessed list of moves and counts its mismatches.

A seen move is made even where the guess makes it illegal, so that one mistake does not hide how
well the rest fits.
"""

from dataclasses import dataclass

from rulewright.agents.sampling.evidence import HIDDEN, Evidence
from rulewright.agents.sampling.hashes import PRIME
from rulewright.agents.sampling.observation import EXACT, HASH, ROUGH
from rulewright.agents.sampling.spelling import NOTHING
from rulewright.core.program import Mode, Stage
from rulewright.runtime.kernels.arrays import Floats, Longs, index_at
from rulewright.runtime.kernels.context import ExecutionContext
from rulewright.runtime.kernels.steps import Step
from rulewright.simulation.playouts import RandomGenerator

GUESSED, WORK, CHECKPOINTS = range(3)
"""Slots. The first holds the position at which the guess ends."""
BROKEN = 1 << 40
"""The cost of a list of moves that cannot be played at all."""
_ILLEGAL, _FAULT = 2, 4  # the costs of a move that the rules refuse, and of one that fails
_SPARE = 2  # how much further than is allowed a trial may fall behind the guess on its way


@dataclass
class Guess:
    """Arrays with an entry for each ply."""

    moves: Longs
    odds: Floats
    """How likely the move was, among those legal."""
    cost: Longs
    """All the mismatches before it."""
    exact: Longs
    error: Longs
    """The exact hash before it, and how the rough one differed from the evidence."""


@dataclass
class Chain:
    """A guess at the hidden moves, and a trial of a change to it."""

    evidence: Evidence
    guess: Guess
    trial: Guess
    rng: RandomGenerator
    rules: int
    ids: Longs
    weights: Longs
    """Room for a list of moves."""
    gap: int
    """The plies between checkpoints. Each has two slots: the guess's, and the trial's."""
    side: Longs
    """By checkpoint, which of the two is the guess's."""
    edits: Longs
    edited: Longs
    """By ply, a move to try instead of the guess, and the trial for which that holds."""
    pinned: Longs
    """By ply, whether the card of its hidden move seems to come to light later."""
    budget: int
    """Plies left to play."""
    mixing_steps: int
    """Metropolis steps left to make once the guess fits."""
    horizon: int = 0
    """How many plies the guess covers."""
    ready: int = 0
    """Whether GUESSED holds a position that comes after every ply."""
    reached: int = 0
    """How many plies the trial covers."""
    changed: int = HIDDEN
    """The ply at which the trial has `new` for `old`."""
    old: int = HIDDEN
    new: int = HIDDEN
    partner: int = HIDDEN
    """A later ply that is to have `old`."""
    span: int = 0
    """How many more hidden moves are to have `old` and `new` exchanged in them."""
    strict: int = 0
    """Whether a hidden move that has become illegal spoils the trial, or is drawn again."""
    trials: int = 0
    one: int = NOTHING
    other: int = NOTHING
    """Cards that have changed places. A move that becomes illegal may need the other of them."""
    swapping: int = 0
    """Whether the trial is such a change of places, so that neither move was drawn by its odds."""


def begin_trial(job: Chain, ply: int, move: int) -> None:
    """A trial with this move at a ply or, given HIDDEN, one drawn anew."""
    job.changed, job.old, job.new = ply, job.guess.moves[ply], move
    job.trial.moves[ply], job.partner, job.span, job.strict = move, HIDDEN, 0, 0
    job.one, job.other, job.swapping = NOTHING, NOTHING, 0
    job.trials += 1


def replay(ctx: ExecutionContext, job: Chain, start: int, end: int, allowed: int) -> int:
    """Tries the trial's moves from `start`, stopping once they cost more than is allowed."""
    guess, trial, seen = job.guess, job.trial, job.evidence
    # A guess may end with a move that failed. Where steps pause, a checkpoint made after that
    # holds half-run steps, so the replay begins at least one ply earlier.
    checkpoint = max(start - seen.pauses, 0) // job.gap
    ctx.copy(WORK, CHECKPOINTS + 2 * checkpoint + job.side[checkpoint])
    for ply in range(checkpoint * job.gap, start):
        ctx.call(Step.APPLY, WORK, seen.actor[ply], guess.moves[ply])
    cost = guess.cost[start]
    trial.exact[start], trial.error[start] = guess.exact[start], guess.error[start]
    job.reached, spare = start, allowed - guess.cost[job.horizon] + _SPARE
    while job.reached < end and cost <= allowed:
        ply = job.reached
        job.budget -= 1
        if ctx.failed() or ctx.stopped() or not _in_step(ctx, seen, ply):
            cost = BROKEN
            break
        if ply > start:
            trial.moves[ply] = guess.moves[ply]
        cost += _witness(ctx, job, ply) if seen.seen[ply] != HIDDEN else _suppose(ctx, job, ply)
        if seen.pauses and ctx.failed():  # in trying a move out, which may have left steps half run
            cost = BROKEN
        if cost >= BROKEN or (cost > allowed and end <= job.horizon):
            break
        ctx.recover()
        ctx.call(Step.APPLY, WORK, seen.actor[ply], trial.moves[ply])
        cost += _compare(ctx, job, ply + 1)
        job.reached += 1
        trial.cost[ply + 1] = cost
        if seen.pauses and end <= job.horizon and cost - guess.cost[ply + 1] > spare:
            cost = BROKEN  # it has spoilt what did fit, which is seldom made up for later
        if job.reached % job.gap == 0:
            checkpoint = job.reached // job.gap
            ctx.copy(CHECKPOINTS + 2 * checkpoint + 1 - job.side[checkpoint], WORK)
    job.budget -= 1
    return cost


def adopt(ctx: ExecutionContext, job: Chain, start: int) -> None:
    """Makes the trial that has just been played the guess."""
    guess, trial = job.guess, job.trial
    for ply in range(start, job.reached):
        guess.moves[ply], guess.odds[ply] = trial.moves[ply], trial.odds[ply]
        guess.cost[ply + 1], guess.exact[ply + 1] = trial.cost[ply + 1], trial.exact[ply + 1]
        guess.error[ply + 1] = trial.error[ply + 1]
    for checkpoint in range(start // job.gap + 1, job.reached // job.gap + 1):
        job.side[checkpoint] = 1 - job.side[checkpoint]
    job.horizon = job.reached
    job.ready = job.reached == job.evidence.plies and not ctx.failed()
    if job.ready:
        ctx.copy(GUESSED, WORK)


def _in_step(ctx: ExecutionContext, seen: Evidence, ply: int) -> bool:
    mode = ctx.mode(WORK)
    return mode == seen.mode[ply] and (mode == Mode.TOGETHER or ctx.actor(WORK) == seen.actor[ply])


def _witness(ctx: ExecutionContext, job: Chain, ply: int) -> int:
    """The cost of a move that was seen. A player's need only be legal, but luck's has odds."""
    seen, move = job.evidence, job.evidence.seen[ply]
    job.trial.odds[ply] = 1.0
    if seen.mode[ply] != Mode.CHANCE:
        verdict = ctx.call(Step.REFUSAL, WORK, seen.actor[ply], move)
        if verdict >= 0:
            return _ILLEGAL + (verdict // job.rules < Stage.REQUIRE)
        if not seen.ranked:
            return 0
    total = ctx.offer(Step.MOVES, WORK, seen.actor[ply])
    weight = _weight(job, ctx.unpack(job.ids, job.weights, 0), move) if total else 0
    if weight and seen.mode[ply] == Mode.CHANCE:
        job.trial.odds[ply] = float(weight) / total
    return 0 if weight else _ILLEGAL


def _suppose(ctx: ExecutionContext, job: Chain, ply: int) -> int:
    """Settles a hidden move: the trial's if it is legal, or else one drawn by its weight."""
    seen, move = job.evidence, job.old if ply == job.partner else job.trial.moves[ply]
    if job.edited[ply] == job.trials:
        move = job.edits[ply]
    if job.span and move != HIDDEN and job.new != HIDDEN and ply > job.changed:
        move = seen.spelling.exchanged(move, job.old, job.new)
        job.span -= move != job.trial.moves[ply]
    total = ctx.offer(Step.MOVES, WORK, seen.actor[ply])
    count, fitting = ctx.unpack(job.ids, job.weights, 0) if total else 0, 0
    for index in range(count):
        if job.ids[index] < seen.low[ply] or job.ids[index] >= seen.high[ply]:
            job.weights[index] = 0
        fitting += job.weights[index]
    weight = _weight(job, count, move)
    if not weight and job.strict and move != HIDDEN:
        return BROKEN
    if not weight and move != HIDDEN and job.other != NOTHING:
        card = seen.spelling.card(move)
        if card == job.one or card == job.other:
            move = seen.spelling.with_card(move, job.one + job.other - card)
            weight = _weight(job, count, move)
    if not fitting:
        job.trial.moves[ply], job.trial.odds[ply] = seen.low[ply], 1.0
        return _ILLEGAL
    if not weight:
        index = index_at(job.weights, job.rng.below(fitting))
        move, weight = job.ids[index], job.weights[index]
    if ply == job.changed:
        job.new = move
        if job.one != NOTHING and job.other == NOTHING:
            job.other = seen.spelling.card(move)
        if move == job.old:
            return BROKEN
    job.trial.moves[ply] = move
    job.trial.odds[ply] = float(weight) / (total if seen.mode[ply] == Mode.CHANCE else fitting)
    return 0


def _weight(job: Chain, count: int, move: int) -> int:
    for index in range(count):
        if job.ids[index] == move:
            return job.weights[index]
    return 0


def _compare(ctx: ExecutionContext, job: Chain, ply: int) -> int:
    """The cost of what the last move has shown."""
    seen, trial = job.evidence, job.trial
    trial.error[ply] = trial.error[ply - 1]
    if ctx.failed():
        return _FAULT
    trial.exact[ply] = ctx.call(HASH, WORK, seen.viewer, EXACT)
    drift = trial.exact[ply] - seen.exact[ply] - (trial.exact[ply - 1] - seen.exact[ply - 1])
    if drift % PRIME == 0:
        return 0
    trial.error[ply] = ctx.call(HASH, WORK, seen.viewer, ROUGH) ^ seen.rough[ply]
    return max((trial.error[ply] ^ trial.error[ply - 1]).bit_count() // 2, 1)
