"""The kernel that fits hidden moves to what a player has observed.

The fitting is a local search, as in simulated annealing: it plays on until the first mismatch, and
changes the hidden moves behind it, now and then for the worse, until all fits again. What it finds
that way is not a fair draw, so Markov chain Monte Carlo follows. Each Metropolis step leaves every
fitting list of moves as likely as luck and aimless hidden choices would make it.
"""

from rulewright.agents.sampling.clues import (
    RECENT,
    follow_clue,
    hidden_before,
    pin,
    suspect,
    swap_cards,
)
from rulewright.agents.sampling.evidence import HIDDEN
from rulewright.agents.sampling.replay import (
    BROKEN,
    CHECKPOINTS,
    GUESSED,
    Chain,
    adopt,
    begin_trial,
    replay,
)
from rulewright.runtime.kernels.context import ExecutionContext

_EVERY = 1 << 30
_SWAPS = 8  # one trial in this many is a swap
_PATIENCE = 16  # trials for each hidden move, before a stuck repair tries another way
_FURTHER = 100  # the cost that it then takes on, to learn from what was seen later
_COOL, _HOT = 32, 2  # one trial in so many may cost 1 more than the guess, and so on


def fit(ctx: ExecutionContext, job: Chain) -> None:
    """Carries on from where it last stopped. Slot GUESSED begins with the first position."""
    if job.horizon == 0:
        ctx.copy(CHECKPOINTS, GUESSED)
        job.ready = job.evidence.plies == 0
    stuck = 0
    while not fits(job) and job.budget > 0 and not ctx.stopped():
        if job.guess.cost[job.horizon]:
            patience = _PATIENCE * (job.evidence.earlier[job.horizon] + RECENT)
            _repair(ctx, job, _HOT if stuck // patience % 2 else _COOL)
            stuck += 1
            if stuck % patience == 0 and job.horizon < job.evidence.plies:
                _extend(ctx, job, job.guess.cost[job.horizon] + _FURTHER)
        elif _extend(ctx, job, 0):
            stuck = 0
        else:
            return
    while fits(job) and job.mixing_steps > 0 and job.budget > 0 and not ctx.stopped():
        metropolis_step(ctx, job)
        job.mixing_steps -= 1


def settle(ctx: ExecutionContext, job: Chain) -> None:
    """Makes do with the nearest fit: plays the rest of the moves, whatever they cost."""
    if job.horizon < job.evidence.plies:
        _extend(ctx, job, BROKEN - 1)


def fits(job: Chain) -> bool:
    return job.horizon == job.evidence.plies and job.guess.cost[job.horizon] == 0


def metropolis_step(ctx: ExecutionContext, job: Chain) -> None:
    """One step from a guess that covers every ply to another that is no worse."""
    seen = job.evidence
    if seen.earlier[seen.plies] == 0:
        return
    ply = hidden_before(job, seen.plies)
    _propose(job, ply, HIDDEN)
    if job.rng.below(_swaps(job)) == 0:
        _swap(job, ply, hidden_before(job, seen.plies))
    ply, job.strict = job.changed, 1
    allowed = job.guess.cost[seen.plies]
    if replay(ctx, job, ply, seen.plies, allowed) <= allowed and not ctx.failed():
        ratio = 1.0  # a move drawn by its own odds has been weighed already
        for later in range(ply + (job.partner == HIDDEN and not job.swapping), seen.plies):
            ratio *= job.trial.odds[later] / job.guess.odds[later]
        if float(job.rng.below(_EVERY)) < ratio * _EVERY:
            adopt(ctx, job, ply)
    ctx.recover()


def _extend(ctx: ExecutionContext, job: Chain, allowed: int) -> bool:
    start = job.horizon
    begin_trial(job, start, job.guess.moves[start])
    job.changed = HIDDEN
    replay(ctx, job, start, job.evidence.plies, allowed)
    adopt(ctx, job, start)
    ctx.recover()
    return job.horizon > start


def _repair(ctx: ExecutionContext, job: Chain, coolness: int) -> None:
    mismatch, allowed = _mismatch(job), job.guess.cost[job.horizon]
    if job.evidence.earlier[mismatch + 1] == 0:
        job.budget = 0  # nothing that was hidden can account for it
        return
    if not (job.evidence.pauses and job.rng.below(4) and follow_clue(job, mismatch)):
        ply = suspect(job, mismatch)
        _propose(job, ply, HIDDEN)
        if job.rng.below(_swaps(job)) == 0:
            _swap(job, ply, suspect(job, mismatch))
        elif job.evidence.seen[mismatch] != HIDDEN and job.rng.below(2):
            _aim(job, ply, mismatch)
    while job.rng.below(coolness) == 0:
        allowed += 1
    if replay(ctx, job, job.changed, job.horizon, allowed) <= allowed:
        adopt(ctx, job, job.changed)
        job.pinned[job.changed] = 0
    elif job.evidence.pauses:
        pin(job, mismatch)
    ctx.recover()


def _mismatch(job: Chain) -> int:
    """One of the plies that cost something."""
    ticket, ply = job.rng.below(job.guess.cost[job.horizon]), job.horizon - 1
    while job.guess.cost[ply] > ticket:
        ply -= 1
    return ply


def _propose(job: Chain, ply: int, move: int) -> None:
    """A new card here is often an old card later, so none, one or all of those may be exchanged."""
    begin_trial(job, ply, move)
    job.span = job.rng.below(4)
    if job.span > 1:
        job.span = _EVERY


def _swaps(job: Chain) -> int:
    return _SWAPS // 2 if job.evidence.pauses else _SWAPS


def _swap(job: Chain, one: int, other: int) -> None:
    """Proposes that two hidden moves change places."""
    seen = job.evidence
    if one != other and seen.low[one] == seen.low[other]:
        _propose(job, min(one, other), job.guess.moves[max(one, other)])
        job.partner, job.span = max(one, other), 0
    elif seen.pauses:
        swap_cards(job, one, other)


def _aim(job: Chain, ply: int, mismatch: int) -> None:
    """Proposes that a hidden move named something that a mismatched move names, such as a card."""
    seen, spelling = job.evidence, job.evidence.spelling
    wanted, old = seen.seen[mismatch], job.guess.moves[ply]
    model, rule = spelling.rule(wanted), spelling.rule(old)
    inputs = spelling.inputs[model + 1] - spelling.inputs[model]
    if inputs == 0:
        return
    source = spelling.inputs[model] + job.rng.below(inputs)
    thing = spelling.thing(wanted, model, source)
    for place in range(spelling.inputs[rule], spelling.inputs[rule + 1]):
        if spelling.kind[place] == spelling.kind[source]:
            _propose(job, ply, spelling.naming(old, rule, place, thing))
            # If an earlier move of the same rule has it, the exchange must begin there.
            for back in range(seen.earlier[mismatch]):
                holder = seen.hidden[seen.earlier[mismatch] - 1 - back]
                held = job.guess.moves[holder]
                if spelling.rule(held) == rule and spelling.thing(held, rule, place) == thing:
                    if holder < ply:
                        was = spelling.thing(old, rule, place)
                        _propose(job, holder, spelling.naming(held, rule, place, was))
                    job.span = max(job.span, 1)
                    return
            return
