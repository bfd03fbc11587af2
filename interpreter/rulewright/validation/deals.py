"""Leaks in the log: a chance move that everyone sees, whose outcome goes where not all can see.

It is a test of non-interference. Each such move is made again with other outcomes. If the position
gains something else, and yet a player is shown and told just the same, that player was not meant
to know. Losses are left out, since a card that is turned up also leaves a hidden deck.
"""

import re
from collections.abc import Hashable, Iterator
from itertools import islice

from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.rules import MoveRule
from rulewright.core import nodes as n
from rulewright.core.walk import walk_deep
from rulewright.diagnostics.errors import Diagnostic
from rulewright.game import Game, Move, State, internal
from rulewright.game.internal import compiled
from rulewright.validation import asking, replay
from rulewright.validation.report import Finding
from rulewright.validation.search import Search
from rulewright.views.sight import REFEREE, Entry

_GAMES, _TIMES, _RIVALS = 3, 8, 6  # for one rule, in one game, and for one of its moves
_OPENLY = re.compile(
    r"(?i)\b(face.?up|openly|in the open|public(ly)?|reveals?|(all|every\w+) (to |can )?sees?"
    r"|(show[sn]?|revealed) (\w+ ){0,3}(all|every\w+|others))\b"
)
_COVERTLY = re.compile(r"(?i)\b(face.?down|not|never|nobody|no one|only|until|later|without)\b|n't")


def findings(search: Search, game: Game) -> Iterator[Finding]:
    for rule in compiled(game).model.moves:
        text = game.rules[rule.rule].text
        meant = _is_careful(game, rule) or (_OPENLY.search(text) and not _COVERTLY.search(text))
        if rule.kind == "chance" and not meant:
            totals = _totals(game, rule)
            leaks = (_leak(state, totals) for state in _occasions(search, game, rule))
            yield from islice(filter(None, leaks), 1)


def _is_careful(game: Game, rule: MoveRule) -> bool:
    """A card that is dealt is seen only by those who see where it was, or where it goes."""
    if not rule.answer:
        return bool(rule.seen_by)
    pause = rule.answer.pause
    return pause.name != "roll" or pause.seen == "told" or asking.is_warned_of(game, rule)


def _occasions(search: Search, game: Game, rule: MoveRule) -> Iterator[State]:
    """Some states that its move has just led to."""
    ids = {move for move in search.made if 0 <= move - rule.base < rule.count}
    for moves in islice((each for each in search.kept if not ids.isdisjoint(each)), _GAMES):
        plies = [ply for ply, move in enumerate(moves, 1) if move in ids]
        plies = [ply for ply in plies if ply <= max(search.budget.replayed // _GAMES, plies[0])]
        states = internal.trail(replay.reached(game, moves[: plies[-1]]))
        for ply in sorted({*plies[:_TIMES], *plies[:: len(plies) // _TIMES + 1], plies[-1]}):
            yield states[ply]


def _totals(game: Game, rule: MoveRule) -> set[n.Var]:
    """The variables that it only moves on from what they were."""
    stores = [x for x in walk_deep(*_steps(game, rule)) if isinstance(x, n.Store)]
    afresh = {
        store.var
        for store in stores
        if not any(isinstance(x, n.Load) and x.var is store.var for x in walk_deep(store.value))
    }
    return {store.var for store in stores} - afresh


def _steps(game: Game, rule: MoveRule) -> list[n.Stmt]:
    """For an answer, those of the rule that asks, wherever they are called."""
    if not rule.answer:
        return list(rule.perform.body)
    model = compiled(game).model
    blocks = [*model.steps, *((each.rule, each.body) for each in filter(None, [model.flow]))]
    inner = walk_deep(*(step for _, block in blocks for step in block))
    blocks += [(node.rule, node.body) for node in inner if isinstance(node, n.Scope)]
    return [step for owner, block in blocks if owner == rule.rule for step in block]


def _rivals(before: State, move: Move) -> list[Move]:
    """Other outcomes: a couple for each way of differing, those that differ least first."""
    ways: dict[tuple[int, Hashable], list[Move]] = {}
    for other in before.moves():
        changed = tuple(k for k, v in other.arguments.items() if move.arguments.get(k) != v)
        source = internal.move_rule(other)
        if other != move and (source.answer or not source.seen_by):
            ways.setdefault((len(changed), (other.name, changed)), []).append(other)
    return [other for way in sorted(ways) for other in ways[way][:2]][:_RIVALS]


def _leak(state: State, totals: set[n.Var]) -> Finding | None:
    assert state.previous and state.last
    game, move = state.game, state.last[1]
    source, onlooker = internal.move_rule(move), internal.viewer(state, None)
    if internal.observation(state, onlooker).moves[0].move is None:
        return None
    for other in _rivals(state.previous, move):
        ends = state, replay.advanced(state.previous, other.id)
        one, two = (_gains(end, REFEREE, totals) for end in ends)
        places = [name for name in one if one[name] != two[name]]
        for seat, player in enumerate(game.players if places else ()):
            seen = [
                (_gains(e, 1 << seat, totals), internal.observation(e, 1 << seat).said)
                for e in ends
            ]
            if seen[0] == seen[1]:
                sign = "=" if source.answer else ": "
                message = (
                    f"Everyone is told `{move}`, though it goes into {places[0]}, where {player} "
                    f"cannot see it. Say who sees this {'roll' if source.answer else 'move'}, as "
                    f"in `seen_by{sign}mover` or `seen_by{sign}nobody`; or, if it is made in the "
                    f"open, `seen_by{sign}players`."
                )
                at, moves = asking.place_of(game, source), replay.notations(state)
                found = Diagnostic.at(
                    at, "leak", message, severity="warning", rule=move.rule, moves=moves
                )
                return replay.finding(found, state)
    return None


def _gains(state: State, viewer: int, totals: set[n.Var]) -> dict[str, list[Entry]]:
    """By place, what the viewer sees the last move add."""
    assert state.previous and state.last
    sight, inputs = compiled(state.game).lens.sight, internal.move_rule(state.last[1]).parameters
    views = (sight.view(internal.position(each), viewer) for each in (state.previous, state))
    old, new = map(sight.by_field, views)
    regions = (pair for f in sight.observation.regions for pair in zip(old[f], new[f], strict=True))
    gains: dict[str, list[Entry]] = {"a piece": [now & ~was for was, now in regions]}
    for variable, field in sight.observation.variables.items():
        total = variable.var in totals and not (variable.var.width or variable.length)
        # A total tells little of the outcome, unless there is one for each outcome.
        keyed = any((p.domain or p.type) in variable.keys for p in inputs)
        if field in old and (viewer != REFEREE or keyed or not total):
            pairs = zip(old[field], new[field], strict=True)
            gains[f"`{variable.name}`"] = [_gain(variable, was, now, total) for was, now in pairs]
    return gains


def _gain(variable: Variable, was: Entry, now: Entry, total: bool) -> Entry:
    if isinstance(was, tuple) and isinstance(now, tuple):
        return now if len(now) >= len(was) else was
    if isinstance(was, int) and isinstance(now, int):
        if isinstance(variable.type, t.Many):
            return now & ~was
        return max(now, was) if total and isinstance(variable.type, t.Int) else now
    return now
