"""Puts a difference between two games into words, and finds the rules responsible for it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from rulewright.core import nodes as n
from rulewright.core.walk import walk_deep
from rulewright.diagnostics.errors import IllegalMove, RulesetError
from rulewright.diagnostics.report import listing
from rulewright.game import Move, State, internal
from rulewright.game.internal import CHANCE, compiled
from rulewright.game.observing import witnessed
from rulewright.game.status import brief
from rulewright.runtime.reference.machine import Fired
from rulewright.validation import entries, replay
from rulewright.validation.likeness import Unlike, is_private
from rulewright.validation.report import counted
from rulewright.validation.shortest import listed, mapping
from rulewright.views.english import proper

_MOST_TOLD = 5

Claim = Mapping[str, str]
"""Keys of an example, with their values as they are written."""


@dataclass(frozen=True)
class Side:
    """One ruleset's part in a difference."""

    state: State
    text: str
    """What is so here, in a sentence."""
    rules: tuple[str, ...] = ()
    """The names of those responsible."""


@dataclass(frozen=True)
class Difference:
    kind: str
    """`players`, `result`, `turn`, `score`, `sight`, `moves`, `odds` or `fault`."""
    moves: tuple[str, ...]
    sides: tuple[Side, Side]
    viewer: str | None = None
    """Whose view differs, as the first ruleset names them, if not everyone's does."""
    claims: Sequence[Claim] = field(default=(), repr=False, compare=False)
    """Ways in which an example might say what is so in the first game, and not in the second."""

    def __str__(self) -> str:
        one, two = self.sides
        when = f"After {counted(len(self.moves), 'move')}" if self.moves else "At the start"
        return f"{when}, in the first: {one.text} In the second: {two.text}"


def _difference(
    kind: str,
    states: Sequence[State],
    texts: Iterable[str],
    rules: Iterable[Iterable[str | None]],
    said: Iterable[Claim] = (),
    viewer: str | None = None,
) -> Difference:
    named = (tuple(dict.fromkeys(filter(None, each))) for each in rules)
    one, two = map(Side, states, texts, named)
    return Difference(kind, tuple(replay.notations(one.state)), (one, two), viewer, list(said))


def of_players(*states: State) -> Difference:
    texts = (f"It is for {counted(len(state.game.players), 'player')}." for state in states)
    return _difference("players", states, texts, ((), ()))


def of_faults(
    one: State,
    two: State,
    mine: State | RulesetError,
    theirs: State | RulesetError,
    move: Move | None,
) -> Difference | None:
    """Of a move, or else of listing the moves. It is no difference if both fail."""
    if isinstance(mine, State) == isinstance(theirs, State):
        return None
    sides = []
    for before, outcome in (one, mine), (two, theirs):
        if isinstance(outcome, State):
            sides.append(Side(outcome, "Play goes on." if not outcome.over else brief(outcome)))
        else:
            found = outcome.diagnostics[0]
            sides.append(Side(before, found.message, tuple(filter(None, [found.rule]))))
    moves = (*replay.notations(one), *([str(move)] if move else []))
    return Difference("fault", moves, (sides[0], sides[1]))


def of_results(one: State, two: State) -> Difference:
    def text(state: State) -> str:
        paid = listing(f"{name} {each}" for name, each in state.payoffs.items())
        return brief(state) + f" The payoffs are {paid}." * alike

    alike = bool(one.ending and two.ending) and _seats(one) == _seats(two)
    said = _going_on(one)
    if one.ending:
        said = [{"ending": one.ending, "winner": listed(one.winners or ["nobody"])}]
        said.append({"ending": one.ending, "payoff": mapping(one.payoffs)})
    rules = _shared(([one.ending], [two.ending]), one, two)
    return _difference("result", (one, two), map(text, (one, two)), rules, said)


def _seats(state: State) -> list[int]:
    return list(map(state.game.players.index, state.winners))


def _going_on(state: State) -> list[Claim]:
    if state.over:
        return []
    said: list[Claim] = [{"expect": f"to_move == {state.to_move[0]}"}] * (
        state.to_move != (CHANCE,)
    )
    with suppress(RulesetError):
        said.append({"allow": listed([str(state.moves()[0])])})
        said.append({"legal": listed(map(str, state.moves()))})
    return said


def of_witnesses(one: State, two: State) -> Difference | None:
    if not (one.last and two.last and (one.game.has_secrets or two.game.has_secrets)):
        return None
    for seat, player in enumerate(one.game.players):
        sides = (one, one.last), (two, two.last)
        missed = [witnessed(state, 1 << seat, *last).move is None for state, last in sides]
        if missed[0] != missed[1]:
            texts = (
                f"{player} {'does not see' if each else 'sees'} the last move." for each in missed
            )
            rules = [one.last[1].rule], [two.last[1].rule]
            return _difference("sight", (one, two), texts, rules, viewer=player)
    return None


def of_moves(one: State, two: State) -> Difference | None:
    outcomes: list[State | RulesetError] = [one, two]
    lists = list[dict[str, Move]]()
    for side, state in enumerate((one, two)):
        try:
            lists.append({str(move): move for move in state.moves()})
        except RulesetError as fault:
            outcomes[side] = fault
    if len(lists) < 2:
        return of_faults(one, two, outcomes[0], outcomes[1], None)
    if lists[0].keys() == lists[1].keys():
        return _of_odds(one, two) if one.to_move == (CHANCE,) else None
    extra = [[move for move in own if move not in other] for own, other in (lists, lists[::-1])]
    texts, rules = list[str](), list[list[str | None]]()
    for state, own, gained, lost in zip((one, two), lists, extra, extra[::-1], strict=True):
        told = [f"can play {_some(gained, 'and')}"] * bool(gained)
        told += [f"cannot play {_some(lost, 'or')}"] * bool(lost)
        who = "Luck" if state.to_move[0] == CHANCE else proper(state.to_move[0])
        texts.append(f"{who} {', and '.join(told)}.")
        rules.append(
            [*(_refusing(state, m) for m in lost[:_MOST_TOLD]), *(own[m].rule for m in gained)]
        )
    said: list[Claim] = [{"allow": listed([move])} for move in extra[0][:1]]
    said += ({"refuse": mapping({m: rule})} for m in extra[1][:1] if (rule := _refusing(one, m)))
    said.append({"legal": listed(lists[0])})
    return _difference("moves", (one, two), texts, _shared(rules, one, two), said)


def _some(moves: list[str], last: str) -> str:
    more = [counted(len(moves) - _MOST_TOLD, "other move")] * (len(moves) > _MOST_TOLD)
    return listing([*(f"`{move}`" for move in moves[:_MOST_TOLD]), *more], last)


def _refusing(state: State, move: str) -> str | None:
    try:
        state.find(move)
    except IllegalMove as refusal:
        return refusal.rule
    except RulesetError:
        pass
    return None


def _of_odds(one: State, two: State) -> Difference | None:
    mine, theirs = one.odds(), two.odds()
    for move in (move for move in mine if mine[move] != theirs[move]):
        texts = (f"The chance of `{move}` is {odds[move]}." for odds in (mine, theirs))
        rules = ([state.find(move).rule] for state in (one, two))
        return _difference(
            "odds", (one, two), texts, rules, [{"odds": mapping({move: mine[move]})}]
        )
    return None


def described(one: State, two: State, unlike: Unlike) -> Difference:
    states, player = (one, two), one.game.players[unlike.seat]
    models = [compiled(state.game).model for state in states]
    if unlike.what == "result":
        return of_results(one, two)
    if unlike.what == "turn":
        stores = [[model.turn.next, *model.turn.follow_ups.vars] for model in models]
        texts: Iterable[str] = map(brief, states)
        return _difference("turn", states, texts, _changing(states, stores), _going_on(one))
    if unlike.what == "score":
        scores = [list(state.scores.values())[unlike.seat] for state in states]
        texts = (f"The score of {player} is {score:,}." for score in scores)
        rules = _changing(states, [_read_by(model.score) for model in models if model.score])
        forms = f"score({player})", f"score[{player}]"  # it may be a variable
        said: Iterable[Claim] = [{"expect": f"{form} == {scores[0]}"} for form in forms]
        return _difference("score", states, texts, rules, said)
    stores = [[*_read_by(f.source), *_read_by(f.length)] for f in unlike.fields]
    viewer = player if is_private(unlike.fields) else None
    told, formulas = entries.contrasted(states, unlike)
    texts = (f"As {viewer} sees it, {each}" if viewer else each for each in told)
    said = ({"expect": formula} for formula in formulas)
    if unlike.fields[0].name.endswith(".shown"):
        said = [{"shown": mapping({player: ", ".join(entries.shown_to(one, player))})}]
    return _difference("sight", states, texts, _changing(states, stores), said, viewer)


def _read_by(source: n.Var | n.Func | None) -> list[n.Var]:
    if not isinstance(source, n.Func):
        return [source] if source else []
    return [node.var for node in walk_deep(*source.body) if isinstance(node, n.Load)]


def _changing(states: Sequence[State], stores: Sequence[Sequence[n.Var]]) -> list[list[str | None]]:
    """The rules that the last move set off, and that changed one of some variables. If one of them
    acted in only one game, it is the culprit."""
    found = list[list[str | None]]()
    for state, wanted in zip(states, stores, strict=True):
        offsets, within = compiled(state.game).program.offsets, list[int]()
        spans = [slice(offsets[var], offsets[var] + var.size) for var in wanted if var in offsets]
        notes = [each for each in internal.trace(state) if isinstance(each, Fired)]
        found.append([])
        for note, later in pairwise([*notes, Fired(-1, internal.position(state).slots)]):
            within = [r for r in within if r != note.rule] if note.ends else [*within, note.rule]
            if within and any(note.slots[span] != later.slots[span] for span in spans):
                found[-1].append(state.game.rules[within[-1]].name)
    lone = set(found[0]) ^ set(found[1])
    return _shared([[r for r in each if r in lone or not lone] for each in found], *states)


def _shared(rules: Sequence[Sequence[str | None]], *states: State) -> list[list[str | None]]:
    """A rule that acted in one game is responsible in the other too, if it is there and did not."""
    names = [{rule.name for rule in state.game.rules} for state in states]
    pairs = zip(rules, rules[::-1], names, strict=True)
    return [[*own, *(rule for rule in other if rule in known)] for own, other, known in pairs]
