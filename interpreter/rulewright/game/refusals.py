"""Finds the rule that forbids a move."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from rulewright.core.program import RANK_BITS, Failure, Stage
from rulewright.diagnostics.errors import IllegalMove
from rulewright.diagnostics.report import listing
from rulewright.game import internal, observing
from rulewright.game.internal import compiled
from rulewright.game.moves import Move
from rulewright.views.english import stopped

if TYPE_CHECKING:
    from rulewright.game.state import State

_RANKED = 1 << 62


def refusal(
    state: State, meant: Sequence[Move], player: str, written: Mapping[Move, str] | None = None
) -> IllegalMove:
    """Of the moves that may be meant, the nearest to legal is the one cited. `written` is how
    they were typed, if not in their notation."""
    game = state.game
    if state.over:
        return _citing(state, "The game is over.", state.ending)
    if player not in state.to_move:
        return _citing(
            state, f"It is not {player}'s move, but {listing(state.to_move)}'s.", meant[0].rule
        )
    stage, rule, best = max((_judged(state, move, player) for move in meant), key=lambda v: v[0])
    move = (written or {}).get(best, best)
    opening = f"{move} is not allowed."
    if stage < Stage.DOMAIN and (asked := observing.question(state, player)):
        opening, rule = (
            f"{move} is no answer to this: {stopped(asked.prompt)}",
            game.rules.index(game.rule(asked.rule)),
        )
    elif stage < Stage.DOMAIN:
        opening = f"{move} cannot be played now."
    elif stage == _RANKED:
        opening = f"{move} is not allowed, since another move must be made instead."
    elif internal.move_rule(best).answer:
        opening += _numbers_on_offer(state, player)
    return _citing(
        state, _worded(state, player, best, stage, rule) or opening, game.rules[rule].name
    )


def _numbers_on_offer(state: State, player: str) -> str:
    given = (value for move in state.moves(player) for value in move.arguments.values())
    numbers = [value for value in given if type(value) is int]
    if len(numbers) < 2 or numbers != list(range(numbers[0], numbers[-1] + 1)):
        return ""
    return f" Choose from {numbers[0]:,} to {numbers[-1]:,}."


def _worded(state: State, player: str, move: Move, stage: int, rule: int) -> str:
    """The author's words are for a fault in the move, unless only its time could be wrong."""
    source, lens = internal.move_rule(move), compiled(state.game).lens
    timed = stage == Stage.GATE and not (source.parameters or source.conditions)
    if source.answer or not (stage >= Stage.DOMAIN or timed):
        return ""
    seat, key = internal.seat(state, player), ("refusal", rule, source.name)
    viewer = lens.sight.everyone if move.chance else 1 << seat
    with suppress(Failure):  # a refused move's inputs may be any nonsense
        position = internal.position(state)
        return stopped(lens.worded(key, position, viewer, seat, *internal.values(move)))
    return ""


def is_offered(state: State, move: Move, player: str) -> bool:
    """Whether the move's own rule offers these inputs, whatever other rules say of them."""
    program = compiled(state.game).program
    with internal.faults(state):
        verdict = internal.value(state, program.refusal, internal.seat(state, player), move.id)
    return verdict < 0 or verdict // program.rules >= Stage.REQUIRE


def _citing(state: State, opening: str, rule: str | None) -> IllegalMove:
    cited = f" Rule {rule}: {state.game.rule(rule).text}" if rule else ""
    return IllegalMove(opening + cited, rule)


def _judged(state: State, move: Move, player: str) -> tuple[int, int, Move]:
    game, seat = state.game, internal.seat(state, player)
    program, rankings = compiled(game).program, compiled(game).model.rankings
    verdict = internal.value(state, program.refusal, seat, move.id)
    if verdict >= 0:
        with suppress(Failure):
            verdict = internal.value(state, program.first_refusal, seat, move.id)
        stage, rule = divmod(verdict, program.rules)
        last = Stage.REQUIRE + len(internal.move_rule(move).conditions) - 1
        return stage, _blocking(state, seat, move, rule) if stage == last else rule, move
    if internal.move_rule(move).answer:
        return Stage.REQUIRE, _blocking(state, seat, move, internal.move_rule(move).rule), move
    best = state.moves(player)[0]
    ranks = [internal.value(state, program.rank, seat, m.id) for m in (move, best)]
    highest_difference = ((ranks[0] ^ ranks[1]).bit_length() - 1) // RANK_BITS
    return _RANKED, rankings[-1 - highest_difference].rule, move


def _blocking(state: State, seat: int, move: Move, otherwise: int) -> int:
    """The rule with a `required` pause that the move would leave unanswerable."""
    machine = compiled(state.game).model.machine
    if not (
        machine
        and any(m.answer and m.answer.pause.required for m in compiled(state.game).model.moves)
    ):
        return otherwise
    with suppress(Failure):
        if (rule := internal.value(state, machine.questions.blocker, seat, move.id)) >= 0:
            return rule
    return otherwise
