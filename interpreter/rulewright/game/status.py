"""Where a game stands, in a line: who is to do what, or who has won and why."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from rulewright.compiler.model.rules import Ending, MoveRule
from rulewright.core.nodes import Func, Return
from rulewright.core.program import Mode
from rulewright.core.walk import variables_read
from rulewright.diagnostics.errors import RulesetError
from rulewright.diagnostics.report import listing
from rulewright.game import internal
from rulewright.game.internal import CHANCE, compiled
from rulewright.game.observing import question
from rulewright.views import orders
from rulewright.views.english import either, proper, stopped

if TYPE_CHECKING:
    from rulewright.game.state import State


def brief(state: State) -> str:
    """Who is to act, or how the game came out."""
    if state.cut_short:
        return f"The game was cut short after {state.ply:,} moves, with no result."
    if state.over:
        return _result(state)
    who, together = (
        listing(map(proper, state.to_move), most=16),
        internal.mode(state) == Mode.TOGETHER,
    )
    if asked := question(state, state.to_move[0], own=False):
        return (
            f"{who} to choose in secret."
            if together
            else stopped(f"{who} to answer: {asked.prompt}")
        )
    return f"{who} to {'commit' if together else 'move'}."


def line(state: State, viewer: str | None) -> str:
    """With the reason for a result, or with what is to be done. Which moves another player could
    make may be a secret, so then it is not said."""
    said = brief(state)
    if state.over:
        why = reason(state, internal.viewer(state, viewer))
        return why if _is_said_by(state, why) else f"{said} {why}".strip()
    player = viewer if viewer and viewer in state.to_move else state.to_move[0]
    if player == CHANCE or (player != viewer and state.game.has_secrets):
        return said
    if asked := question(state, player):
        together = internal.mode(state) == Mode.TOGETHER and player == viewer
        return stopped(f"{said[:-1]}: {asked.prompt}") if together else said
    try:
        kinds = _offered(state, player)
    except RulesetError:  # the fault is for whoever lists the moves to report
        return said
    return f"{said[:-1]}: {_orders(state, player, kinds)}"


def prompt(state: State, player: str) -> str:
    if asked := question(state, player):
        return asked.prompt
    kinds, model = _offered(state, player), compiled(state.game).model
    if len(kinds) == 1 and ("prompt", kinds[0].rule, kinds[0].name) not in model.wordings:
        return model.rules[kinds[0].rule].text
    return _orders(state, player, kinds)


def _offered(state: State, player: str) -> list[MoveRule]:
    """The kinds of move that a player can make."""
    ids = internal.legal(state, player)[0]
    kinds = compiled(state.game).model.moves
    return [m for m in kinds if bisect_left(ids, m.base) < bisect_left(ids, m.base + m.count)]


def _orders(state: State, player: str, kinds: list[MoveRule]) -> str:
    lens, seat = compiled(state.game).lens, internal.seat(state, player)
    with internal.faults(state):
        each = [
            lens.worded(("prompt", kind.rule, kind.name), internal.position(state), 1 << seat, seat)
            or orders.order(lens, kind, len(kinds) == 1)
            for kind in kinds
        ]
    return stopped(either([*dict.fromkeys(each)]))


def ending(state: State, viewer: int) -> str:
    """The last line of narration."""
    why = reason(state, viewer)
    return why if _is_said_by(state, why) else f"{why} {brief(state)}".strip()


def reason(state: State, viewer: int) -> str:
    if not state.ending:
        return ""
    lens, rule = compiled(state.game).lens, _ending(state).rule
    worded = lens.worded(("told", rule, ""), internal.position(state), viewer)
    return stopped(worded or lens.model.rules[rule].text)


def _is_said_by(state: State, why: str) -> bool:
    return "draw" in why and _result(state) == "The game is a draw."


def _ending(state: State) -> Ending:
    model = compiled(state.game).model
    return next(each for each in model.endings if model.rules[each.rule].name == state.ending)


def _result(state: State) -> str:
    lens, paid, rule = compiled(state.game).lens, set(state.payoffs.values()), _ending(state)
    if rule.payoff and len(paid) == 1 < len(state.winners) == len(lens.players):
        return f"Everyone scores {paid.pop():,}."
    if state.winners:
        return f"{lens.winning(state.winners)}{_margin(state, rule)}."
    losers = rule.losers and Func("losers", (), rule.losers.width, (Return(rule.losers),))
    lost = max(paid) < 0 or (losers and internal.value(state, losers))
    return "The game is lost." if lost else f"The game is a draw{_margin(state, rule)}."


def _margin(state: State, rule: Ending) -> str:
    """The scores, if they decided it and everyone knows them."""
    lens = compiled(state.game).lens
    deciding = [
        *filter(None, (rule.winners, rule.losers)),
        *(rule.payoff.body if rule.payoff else ()),
    ]
    score = lens.model.score
    if not (score and set() < variables_read(*score.body) <= variables_read(*deciding)):
        return ""
    asking = lens.asking(internal.position(state), lens.sight.everyone)
    known = {player: asking.number(score, seat) for seat, player in enumerate(lens.players)}
    scores = {player: value for player, value in known.items() if value is not None}
    best = {scores.get(player) for player in state.winners or lens.players}
    if len(scores) < len(known) or len(best) > 1:
        return ""
    top = scores[(state.winners or lens.players)[0]]
    if not state.winners:
        return f", {top:,} all"
    others = [value for player, value in scores.items() if player not in state.winners]
    return (
        f", {top:,} to {others[0]:,}"
        if len(scores) == 2 > len(state.winners)
        else f" with a score of {top:,}"
    )
