"""What a viewer observes of one move."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from rulewright.compiler.model.pauses import Answer
from rulewright.compiler.model.rules import MoveRule
from rulewright.core.program import Mode
from rulewright.game import internal
from rulewright.game.internal import compiled
from rulewright.game.moves import Move
from rulewright.runtime.reference.machine import Said
from rulewright.scene.model import Question
from rulewright.views import chronicle, questions
from rulewright.views.sight import View, first_copies
from rulewright.views.story import UNSEEN

if TYPE_CHECKING:
    from rulewright.game.state import State


class Witnessed(NamedTuple):
    """A move, as far as a viewer saw it."""

    by: str
    move: int | None
    """Its id, if it was seen."""
    name: str | None
    """Its name, if that much was."""
    among: range | None = None
    """For an answer that was not seen, the ids that it may have had."""


class Observed(NamedTuple):
    """All that one move, or the set-up, shows to a viewer."""

    moves: tuple[Witnessed, ...]
    """The move just made. After the last of several commits: all of them, in seat order."""
    said: tuple[tuple[int, int, tuple[int, ...]], ...]
    """Each `say` that was heard: its rule, its message and its values."""
    view: View


def is_commit(state: State) -> bool:
    """Answers that are given together are only secret moves: they are never all turned up."""
    if not (state.previous and state.last) or internal.move_rule(state.last[1]).answer:
        return False
    return internal.mode(state.previous) == Mode.TOGETHER


def is_gathering(state: State) -> bool:
    """Whether a `together` block is waiting for answers."""
    machine = compiled(state.game).model.machine
    return bool(machine and internal.read(state, machine.questions.gathering))


def more_to_commit(state: State) -> bool:
    return is_commit(state) and state.previous is not None and len(state.previous.to_move) > 1


def made(state: State) -> list[tuple[str, Move]]:
    """The last move; after the last of several commits, all of them."""
    found, earlier = [], state
    while earlier.last and earlier.previous and (earlier is state or more_to_commit(earlier)):
        found.append(earlier.last)
        if more_to_commit(state) or not is_commit(state):
            break
        earlier = earlier.previous
    return sorted(
        found, key=lambda each: each[0] in state.game.players and state.game.players.index(each[0])
    )


def witnessed(state: State, viewer: int, by: str, move: Move) -> Witnessed:
    """Whoever makes a move sees it. Luck's moves belong to nobody in this."""
    before, source = state.previous, internal.move_rule(move)
    assert before
    seat = (
        internal.read(before, compiled(state.game).program.status.actor)
        if move.chance
        else state.game.players.index(by)
    )
    audience = 0 if move.chance else 1 << seat
    if more_to_commit(state):
        return (
            Witnessed(by, None, None) if viewer & ~audience else Witnessed(by, move.id, move.name)
        )
    if source.seen_by:
        audience |= compiled(state.game).engine.value(
            source.seen_by, internal.position(before), (seat, *internal.values(move))
        )
        if viewer & ~audience and source.answer:
            return _unseen_answer(before, by, source, source.answer)
        if viewer & ~audience:
            return Witnessed(by, None, None if source.nameless else move.name)
    return Witnessed(by, move.id, move.name)


def _unseen_answer(before: State, by: str, source: MoveRule, answer: Answer) -> Witnessed:
    if is_gathering(before):
        return Witnessed(by, None, None)
    picks = range(answer.first, answer.first + len(answer.pause.values))
    return Witnessed(by, None, source.name, answer.ids if answer.pause.seen == "told" else picks)


def question(state: State, player: str | None, own: bool = True) -> Question | None:
    if player not in state.to_move or player not in state.game.players:
        return None
    lens, seat = compiled(state.game).lens, state.game.players.index(player)
    return questions.question(lens, internal.position(state), seat, own)


def observed(state: State, viewer: int) -> Observed:
    sight = compiled(state.game).lens.sight
    moves = tuple(witnessed(state, viewer, *each) for each in made(state))
    said: tuple[tuple[int, int, tuple[int, ...]], ...] = ()
    if state.game.has_secrets and not (
        state.last and internal.move_rule(state.last[1]) in sight.silent
    ):
        heard = chronicle.heard(chronicle.audible(internal.trace(state), viewer))
        said = tuple((rule, sight.messages[s.message], _alike(state, s)) for rule, s in heard)
    return Observed(moves, said, sight.view(internal.position(state), viewer))


def _alike(state: State, said: Said) -> tuple[int, ...]:
    kinds = compiled(state.game).model.messages[said.message].kinds
    return tuple(
        first_copies(kind, (value,))[0] for kind, value in zip(kinds, said.args, strict=True)
    )


def notation(state: State, seen: Witnessed) -> str:
    if seen.move is not None:
        return str(state.game.move(seen.move))
    return f"{seen.name.replace('_', ' ')} {UNSEEN}" if seen.name else UNSEEN
