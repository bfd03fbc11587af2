"""How one move is told to a viewer: in lines, and as events to play out."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import partial
from typing import TYPE_CHECKING

from rulewright.core.program import Failure
from rulewright.game import internal, observing, showing, spellings, status
from rulewright.game.internal import compiled
from rulewright.game.moves import Move
from rulewright.game.observing import is_commit, made, more_to_commit, witnessed
from rulewright.scene.model import Scene
from rulewright.views import chronicle, recording, story
from rulewright.views.deeds import Spot
from rulewright.views.english import stopped
from rulewright.views.firings import Slots
from rulewright.views.happenings import Happening, played_out
from rulewright.views.story import Event

if TYPE_CHECKING:
    from rulewright.game.state import State


def entries(state: State, viewer: int, stepwise: bool = False) -> list[chronicle.Entry]:
    """The chronicle of the last move. `stepwise`: with the positions within each rule too."""
    lens, before = compiled(state.game).lens, state.previous
    if before is None or state.last is None:
        said = chronicle.heard(chronicle.audible(internal.trace(state), viewer))
        return [*chronicle.aloud(lens, said), *_ending(state, viewer)]
    moves = [_as_seen(state, viewer, *each) for each in made(state)]
    if more_to_commit(state):
        return [story.commit(lens, moves[0])]
    positions = internal.position(before), internal.position(state)
    seat, move = internal.seat(before, state.last[0]), state.last[1]
    deduced: Iterable[Slots] = ()
    if stepwise and not lens.secrets:
        trace = recording.recorded(lens, positions[0], seat, move.id)
    else:
        trace = internal.trace(state)
        own = moves[0].source
        if stepwise and own and moves[0].notation and not (own.answer or is_commit(state)):
            deduced = recording.deduced(lens, positions, seat, move.id, viewer)
    teller = chronicle.Chronicler(lens, moves, chronicle.audible(trace, viewer), positions, viewer)
    return [*teller.entries(state.over, deduced), *_ending(state, viewer)]


def happenings(state: State, player: str | None) -> list[Happening]:
    lens, viewer = compiled(state.game).lens, internal.viewer(state, player)
    before, after = state.previous or state, internal.position(state)

    def paint(now: Slots, then: Slots, touched: Collection[Spot]) -> Scene:
        sites = [spot for spot in touched if isinstance(spot, str)]
        try:
            passing = after._replace(slots=now), after._replace(slots=then), sites
            return showing.scene(state, player, passing)
        except Failure:  # the display has stumbled on a position that is only half made
            return state.scene(player)

    with internal.faults(state):
        told, positions = entries(state, viewer, True), (internal.position(before), after)
        ends = partial(before.scene, player), partial(state.scene, player)
        return played_out(lens, told, positions, viewer, paint, ends)


def _as_seen(state: State, viewer: int, by: str, move: Move) -> story.Made:
    assert state.previous
    seen, player = (
        witnessed(state, viewer, by, move),
        state.game.players[internal.seat(state.previous, by)],
    )
    lens, seat = compiled(state.game).lens, state.game.players.index(player)
    asked = observing.question(state.previous, by, own=viewer == 1 << seat)
    prompt, together = asked.prompt if asked else "", observing.is_gathering(state.previous)
    if seen.move is None:
        # Which rule it was would tell a pick from a refusal.
        move = state.game.move(seen.among.start) if seen.among else move
        source = internal.move_rule(move) if seen.name else None
        return story.Made(by, player, source, None, (), (), prompt if source else "", "", together)
    rule = internal.move_rule(move)
    chosen = zip(rule.parameters, internal.values(move), strict=True)
    written = spellings.shown(state.previous, move, by)
    things = tuple(each.domain.members[value] for each, value in chosen if each.domain)
    key, before = ("told", rule.rule, rule.name), internal.position(state.previous)
    worded = "" if rule.answer else lens.worded(key, before, viewer, seat, *internal.values(move))
    named = (*move.sites, *move.cards)
    return story.Made(by, player, rule, written, named, things, prompt, stopped(worded), together)


def _ending(state: State, viewer: int) -> list[Event]:
    return [Event(status.ending(state, viewer), state.ending, "end")] if state.over else []
