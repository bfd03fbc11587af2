"""Leaks in who is asked: a question that is put only when a secret is one way.

It is a test of non-interference. One move is made in two states that its player cannot tell apart.
If somebody else is then asked in only one of them, and an answer brings the two together again,
nothing but the asking has told them apart. Where the move also shows something, that was meant.
"""

from collections.abc import Hashable
from itertools import chain

from rulewright.compiler.model.rules import MoveRule
from rulewright.diagnostics.errors import Diagnostic, RulesetError, Span
from rulewright.game import Game, Move, State, internal
from rulewright.game.internal import compiled
from rulewright.validation import replay
from rulewright.validation.report import Finding
from rulewright.views.questions import asked


def place_of(game: Game, rule: MoveRule) -> Span:
    """Where its pause is written; or its rule, if the pause is in the library."""
    model = compiled(game).model
    if rule.answer and rule.answer.pause.span.file in model.sources:
        return rule.answer.pause.span
    return model.span_of(rule.rule)


def is_warned_of(game: Game, rule: MoveRule) -> bool:
    """Whether reading the file has already found a leak here."""
    at, name = place_of(game, rule), game.rules[rule.rule].name
    leaks = (found for found in game.warnings if found.code == "leak")
    return any(x.rule == name or (x.file, x.line) == (at.file, at.line) for x in leaks)


def leak(one: State, two: State, player: str, move: Move) -> Finding | None:
    try:
        ends = [internal.after(state, move, player) for state in (one, two)]
        for here, there in ends, ends[::-1]:
            rule = _question(here)
            if not rule or player in here.to_move or is_warned_of(one.game, rule):
                continue
            if (rule, here.to_move) == (_question(there), there.to_move):
                return None
            answered = internal.after(here, here.moves()[-1], here.to_move[0])  # `no` comes last
            if _shown(player, there) in (_shown(player, here), _shown(player, here, answered)):
                return _finding(here, there, player, rule)
    except RulesetError:  # a fault is for the search to find, in a game that it can shrink
        pass
    return None


def _question(state: State) -> MoveRule | None:
    """The pause at which one player is being asked."""
    if len(state.to_move) != 1 or state.to_move[0] not in state.game.players:
        return None
    seat = internal.seat(state, state.to_move[0])
    return asked(compiled(state.game).lens, internal.position(state), seat)


def _shown(player: str, *states: State) -> Hashable:
    """All that the player hears in these states and sees in the last, apart from the pause."""
    sight, viewer = compiled(states[0].game).lens.sight, internal.viewer(states[0], player)
    seen = [internal.observation(state, viewer) for state in states]
    view = seen[-1].view
    fields = zip(sight.observation.contents, view.entries, strict=True)
    lying = tuple(entries for field, entries in fields if not field.name.startswith("pause."))
    said = tuple(chain.from_iterable(each.said for each in seen))
    return lying, view.by_owner, view.by_kind, view.turn, view.result, said


def _finding(here: State, there: State, player: str, rule: MoveRule) -> Finding:
    game = here.game
    message = (
        f"Being asked gives away a secret. {here.to_move[0]} is asked here, but not in a game that "
        f"looks the same to {player}, with {replay.differences(here, there)}. Always ask, and put "
        "the secret inside the question, as in `may(..., when=...)`."
    )
    found = Diagnostic.at(
        place_of(game, rule), "leak", message, severity="warning",
        rule=game.rules[rule.rule].name, moves=replay.notations(here),
    )  # fmt: skip
    return replay.finding(found, here)
