"""How far back an undo goes, and when it would give a secret away."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulewright.game import State


def committing(state: State) -> bool:
    return any(each and len(each.to_move) > 1 for each in (state, state.previous))


def last_move_of(movers: Collection[str], states: Sequence[State]) -> int | None:
    """The place in `states` from which one of the movers last moved."""
    made = (n for n in reversed(range(len(states))) if n and _mover(states[n]) in movers)
    return next((n - 1 for n in made), None)


def _mover(state: State) -> str | None:
    return state.last and state.last[0]


def may_have_shown(undone: Sequence[State]) -> bool:
    """A commit with another still to come has shown nothing. Any other move might have."""
    unshown = all(len(state.to_move) > 1 for state in undone)
    return not unshown and (undone[0].game.has_secrets or any(map(committing, undone)))
