"""How far back an undo goes, and when it would give a secret away or luck a second try."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from rulewright.game import internal, selections

if TYPE_CHECKING:
    from rulewright.game import State


def committing(state: State) -> bool:
    together = any(each and len(each.to_move) > 1 for each in (state, state.previous))
    return together or _gathering(state)


def _gathering(state: State) -> bool:
    """Within a `together` block, even when only one player has yet to finish."""
    machine = internal.compiled(state.game).model.machine
    return bool(machine and internal.read(state, machine.questions.gathering))


def last_decision_of(movers: Collection[str], states: Sequence[State]) -> int | None:
    """The place in `states` from which one of the movers last began a step that was a choice.
    A selection is one step, and an answer that had no alternative is no choice."""
    deciding = set[str]()
    for place in reversed(range(len(states) - 1)):
        before, last = states[place], states[place + 1].last
        if last and (mover := last[0]) in movers:
            if not is_answer(states[place + 1]) or len(before.moves(mover)) > 1:
                deciding.add(mover)
            if mover in deciding and not selections.goes_on(before, mover):
                return place
    return None


def is_answer(state: State) -> bool:
    """Whether the move that led here answered a pause."""
    return bool(state.last and internal.move_rule(state.last[1]).answer)


def may_have_shown(states: Sequence[State]) -> bool:
    """Whether going from the first to the last may have. A commit with another still to come has
    shown nothing, and nor have the picks of a selection that is still open."""
    first, *reached = states
    if all(_leaves_open(state) for state in reached):
        return False
    unshown = all(len(state.to_move) > 1 for state in states[:-1])
    if unshown and not any(map(_led_on, reached)):
        return False
    return first.game.has_secrets or any(map(committing, states[:-1]))


def _leaves_open(state: State) -> bool:
    return bool(state.last and selections.goes_on(state, state.last[0]))


def _led_on(state: State) -> bool:
    """An answer given together with others may bring its player luck, or a telling question."""
    if not (state.last and is_answer(state)) or _leaves_open(state):
        return False
    return bool({state.last[0], internal.CHANCE} & set(state.to_move))


def last_luck(states: Sequence[State]) -> int:
    """The place in `states` after luck's last move, or 0."""
    made = (n for n in reversed(range(len(states))) if (last := states[n].last) and last[1].chance)
    return next(made, 0)


def closes_a_selection(states: Sequence[State], place: int) -> bool:
    """Whether the step that begins at `place` is a selection that has been made whole."""
    last = states[place + 1].last
    began = bool(last and selections.open_to(states[place], last[0]))
    return began and not all(map(_leaves_open, states[place + 1 :]))
