"""Kernel code that proposes a repair from a clue: a card that a mismatched move brought to light.

It is a conflict-directed move of the local search. The card must have come from somewhere, so it is
put into a hidden move, and into the draw behind that move. A draw that had it before gets the card
that it displaced. Later moves are mended as they are replayed.
"""

from rulewright.agents.sampling.evidence import HIDDEN
from rulewright.agents.sampling.replay import Chain, begin_trial
from rulewright.agents.sampling.spelling import NOTHING
from rulewright.core.program import Mode

_TRIES = 8
_RECENT = 8


def hidden_before(job: Chain, end: int) -> int:
    """In a long game, recent moves are the likeliest to matter and the cheapest to change."""
    count, window = job.evidence.earlier[end], _RECENT
    while window < count and job.rng.below(4):
        window *= 4
    return job.evidence.hidden[count - 1 - job.rng.below(min(window, count))]


def follow_clue(job: Chain, mismatch: int) -> bool:
    """Says whether it has proposed anything."""
    seen = job.evidence
    clues = seen.clues_from[mismatch + 1] - seen.clues_from[mismatch]
    if clues == 0:
        return False
    card = seen.clues[seen.clues_from[mismatch] + job.rng.below(clues)]
    ply = mismatch if seen.seen[mismatch] == HIDDEN and job.rng.below(4) else HIDDEN
    # A card that luck was seen to deal was still to be had, so a hidden draw must give it up.
    dealt = seen.seen[mismatch] != HIDDEN and seen.mode[mismatch] == Mode.CHANCE
    if dealt and job.rng.below(4):
        ply = _draw_of(job, card, mismatch)
        if ply != HIDDEN:
            begin_trial(job, ply, HIDDEN)
            job.one = card
        return ply != HIDDEN
    for _ in range(_TRIES):
        if ply == HIDDEN or _card(job, ply) == NOTHING or _card(job, ply) == card:
            ply = hidden_before(job, mismatch + 1)
    displaced = _card(job, ply)
    if displaced == NOTHING or displaced == card:
        return False
    begin_trial(job, ply, seen.spelling.with_card(job.guess.moves[ply], card))
    job.one, job.other = card, displaced
    _edit(job, ply, card)
    if seen.mode[ply] != Mode.CHANCE:
        if job.rng.below(4) == 0:  # the player may hold it already
            return True
        _edit(job, _draw_of(job, displaced, ply), card)
    _edit(job, _draw_of(job, card, job.horizon), displaced)
    return True


def swap_cards(job: Chain, one: int, other: int) -> None:
    """Proposes that two hidden moves, of any rules, name each other's card."""
    first, second = _card(job, one), _card(job, other)
    if first != NOTHING and second != NOTHING and first != second:
        spelling, moves = job.evidence.spelling, job.guess.moves
        if spelling.card(spelling.with_card(moves[one], second)) == second:
            if spelling.card(spelling.with_card(moves[other], first)) == first:
                begin_trial(job, max(one, other), HIDDEN)
                job.one, job.other, job.swapping = first, second, 1
                _edit(job, one, second)
                _edit(job, other, first)


def _card(job: Chain, ply: int) -> int:
    return job.evidence.spelling.card(job.guess.moves[ply])


def _draw_of(job: Chain, card: int, end: int) -> int:
    """One of the hidden draws of a card before a ply, most likely the last; or HIDDEN."""
    seen, found = job.evidence, HIDDEN
    for back in range(seen.earlier[end]):
        ply = seen.hidden[seen.earlier[end] - 1 - back]
        if seen.mode[ply] == Mode.CHANCE and _card(job, ply) == card:
            found = ply
            if job.rng.below(2):
                break
    return HIDDEN if job.rng.below(_TRIES) == 0 else found


def _edit(job: Chain, ply: int, card: int) -> None:
    if ply != HIDDEN:
        move = job.evidence.spelling.with_card(job.guess.moves[ply], card)
        job.edits[ply], job.edited[ply] = move, job.trials
        if ply <= job.changed:
            job.changed, job.old, job.new = ply, job.guess.moves[ply], move
