"""Kernel code that proposes a repair from a clue: a card that a mismatched move brought to light.

It is a conflict-directed move of the local search. The card must have come from somewhere, so it is
put into a hidden move, and into the draw behind that move. A draw that had it before gets the card
that it displaced. Later moves are mended as they are replayed. Clues also tell which hidden moves
are right as they are.
"""

from rulewright.agents.sampling.evidence import HIDDEN
from rulewright.agents.sampling.replay import Chain, begin_trial
from rulewright.agents.sampling.spelling import NOTHING
from rulewright.core.program import Mode

_TRIES = 8
_DOUBT = 16  # times less often a pinned move is tried
RECENT = 8
"""Hidden moves."""


def hidden_before(job: Chain, end: int) -> int:
    """In a long game, recent moves are the likeliest to matter and the cheapest to change."""
    count, window = job.evidence.earlier[end], RECENT
    while window < count and job.rng.below(2 if job.evidence.pauses else 4):
        window *= 4
    return job.evidence.hidden[count - 1 - job.rng.below(min(window, count))]


def suspect(job: Chain, mismatch: int) -> int:
    """A hidden move to change for a repair. Late in a game, few are still open to doubt."""
    ply = hidden_before(job, mismatch + 1)
    while job.pinned[ply] and job.rng.below(_DOUBT):
        ply = hidden_before(job, mismatch + 1)
    return ply


def pin(job: Chain, mismatch: int) -> None:
    """Learns from a failed trial, if it first went wrong where the card that it changed is seen."""
    for ply in range(job.changed, job.reached):
        if job.trial.cost[ply + 1] > job.guess.cost[ply + 1]:
            job.pinned[job.changed] |= ply != mismatch and _is_clue(job, ply, job.changed)
            return


def follow_clue(job: Chain, mismatch: int) -> bool:
    """Says whether it has proposed anything."""
    seen = job.evidence
    card = _missing(job, mismatch)
    if card == NOTHING:
        return False
    ply = mismatch if seen.seen[mismatch] == HIDDEN and job.rng.below(4) else HIDDEN
    # A card that luck was seen to deal was still to be had, so a hidden draw must give it up.
    dealt = seen.seen[mismatch] != HIDDEN and seen.mode[mismatch] == Mode.CHANCE
    if dealt and job.rng.below(4):
        ply = _draw_of(job, card, mismatch)
        if ply != HIDDEN:
            begin_trial(job, ply, HIDDEN)
            job.one = card
        return ply != HIDDEN
    if ply == HIDDEN or not _can_take(job, ply, card):
        ply = _source(job, mismatch, card)
    if ply == HIDDEN:
        return False
    displaced = _card(job, ply)
    begin_trial(job, ply, seen.spelling.with_card(job.guess.moves[ply], card))
    job.one, job.other = card, displaced
    _edit(job, ply, card)
    if seen.mode[ply] != Mode.CHANCE:
        if job.rng.below(3) == 0:  # the player may hold it already
            return True
        _edit(job, _draw_of(job, displaced, ply), card)
    if job.rng.below(2):  # or else a copy may still be there to draw
        _edit(job, _draw_of(job, card, job.horizon), displaced)
    return True


def _missing(job: Chain, mismatch: int) -> int:
    """One of a ply's clues that the guess seems to lack, by reservoir sampling; or NOTHING."""
    seen, found, count = job.evidence, NOTHING, 0
    wrong = job.guess.error[mismatch + 1]
    for clue in range(seen.clues_from[mismatch], seen.clues_from[mismatch + 1]):
        if seen.marks[clue] & wrong or (seen.marks[clue].bit_count() > 1 and job.rng.below(2)):
            count += 1
            if job.rng.below(count) == 0:
                found = seen.clues[clue]
    return found


def _source(job: Chain, mismatch: int, card: int) -> int:
    """A hidden move that might have brought the card, most likely one of the same player's."""
    seen, own, careful = job.evidence, job.rng.below(2), job.rng.below(2)
    for _ in range(_TRIES):
        ply = hidden_before(job, mismatch + 1)
        likely = seen.actor[ply] == seen.actor[mismatch] or not own
        if likely and _can_take(job, ply, card) and not (careful and _is_clue(job, mismatch, ply)):
            return ply
    return HIDDEN


def _is_clue(job: Chain, mismatch: int, ply: int) -> bool:
    """Whether the card of a hidden move came to light too, and so may be right as it is."""
    seen, card = job.evidence, _card(job, ply)
    for clue in range(seen.clues_from[mismatch], seen.clues_from[mismatch + 1]):
        if seen.clues[clue] == card:
            return True
    return False


def _can_take(job: Chain, ply: int, card: int) -> bool:
    move = job.guess.moves[ply]
    return _card(job, ply) != NOTHING and job.evidence.spelling.with_card(move, card) != move


def swap_cards(job: Chain, one: int, other: int) -> None:
    """Proposes that two hidden moves, of any rules, name each other's card."""
    first, second = _card(job, one), _card(job, other)
    if (
        min(first, second) > NOTHING
        and _can_take(job, one, second)
        and _can_take(job, other, first)
    ):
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
    return found


def _edit(job: Chain, ply: int, card: int) -> None:
    if ply != HIDDEN:
        move = job.evidence.spelling.with_card(job.guess.moves[ply], card)
        job.edits[ply], job.edited[ply] = move, job.trials
        if ply <= job.changed:
            job.changed, job.old, job.new = ply, job.guess.moves[ply], move
