"""What a player is shown of a state and of the box, where that takes more than one position."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright.core.program import Mode, Position
from rulewright.game import internal, observing, status
from rulewright.game.internal import compiled
from rulewright.game.moves import Move
from rulewright.scene.model import Scene, Spinner
from rulewright.views import box, printed, scenes

if TYPE_CHECKING:
    from rulewright.game.state import State


def scene(
    state: State, player: str | None, passing: tuple[Position, Position, list[str]] | None = None
) -> Scene:
    """`passing`: a position on the way to the state, the one before that, and the sites touched."""
    viewer, lens = internal.viewer(state, player), compiled(state.game).lens
    trail = internal.trail(state)
    seen = (move for by, move in observing.made(state) if _is_seen(state, viewer, by, move))
    opening = next((each for each in trail if internal.mode(each) != Mode.CHANCE), state)
    moment = scenes.Moment(
        "" if passing else status.line(state, player),
        state.to_move,
        state.winners,
        internal.position(state.previous) if state.previous else None,
        [site for move in seen for site in move.sites],
        internal.position(opening),
    )
    position, asked = internal.position(state), observing.question(state, player)
    if passing:
        (position, then, sites), earlier, asked = passing, state.previous or state, None
        moment = moment._replace(status=status.brief(earlier), to_move=earlier.to_move)
        moment = moment._replace(winners=(), before=then, named=sites)
    found = scenes.scene(lens, state.game.title, position, player, moment)
    spinners = tuple(_spinners(trail, viewer))
    return replace(found, question=asked, spinners=spinners)


def _is_seen(state: State, viewer: int, by: str, move: Move) -> bool:
    return observing.witnessed(state, viewer, by, move).move is not None


def _spinners(trail: list[State], viewer: int) -> Iterator[Spinner]:
    for rule, spinner in box.spinners(compiled(trail[0].game).lens):
        spins = (s for s in reversed(trail) if s.last and internal.move_rule(s.last[1]) is rule)
        if (last := next(spins, None)) and last.last and _is_seen(last, viewer, *last.last):
            spinner = replace(spinner, at=last.last[1].id - rule.base, spun=last is trail[-1])
        yield spinner


def description(state: State, move: Move, player: str) -> str:
    lens, rule = compiled(state.game).lens, internal.move_rule(move)
    model, values = lens.model, internal.values(move)
    if not rule.answer and (words := dict(model.display.each_move).get(rule.name)):
        seat = internal.seat(state, player)
        said = lens.asking(internal.position(state), 1 << seat, seat).text(words, *values)
        return said if said and said != "none" else ""
    found = []
    for domain, value in zip((each.domain for each in rule.parameters), values, strict=True):
        if domain and value >= 0 and domain is not model.players:
            found.append(printed.words(printed.rows(model, domain).get(domain.members[value], {})))
    return " ".join(dict.fromkeys(filter(None, found)))
