"""Tells one viewer what a move did, rule by rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

from rulewright.compiler.model import types as t
from rulewright.compiler.model.pauses import Answer
from rulewright.compiler.model.rules import MoveRule
from rulewright.core.program import Position
from rulewright.diagnostics.report import listing
from rulewright.runtime.reference.machine import Fired, Said
from rulewright.views.changes import Change, Snapshot
from rulewright.views.english import NO_VERBS, does, proper, sentence, verb_in, verb_of
from rulewright.views.firings import Firing, Stretch, Trace, joined, stretches
from rulewright.views.lens import Lens

A_CARD = "a card"
UNSEEN = "?"  # stands for whatever a secret move named
_BARE = {"play": "play", "done": "finish"}  # moves that lead into a pause, or end a run of them
_ONLY_MOTION = ("advance", "move", "slide", "step")  # `e2e4` says as much


class Sentence(NamedTuple):
    """A move's sentence, in parts, so that several like moves can be told in one."""

    lead: str
    """`Red plays`, or for luck that is nobody's, `The deal:`."""
    choice: str = ""
    outcome: str = ""
    passing: bool = True
    """The outcome is no loss if the next move's is told in its place."""

    def __str__(self) -> str:
        opening = f"{self.lead} {self.choice}".strip()
        joint = " " if opening.endswith(":") else "; " if ":" in self.lead else ": "
        return f"{opening}{joint}{self.outcome}." if self.outcome else f"{opening.rstrip(':')}."


Line = Sentence  # as the pickles of release 1.0 name it


@dataclass(frozen=True)
class Event:
    """One line of narration."""

    text: str
    rule: str | None
    kind: Literal["move", "effect", "end"]
    by: str | None = None
    hidden: bool = False
    """It is a move, and the viewer did not see which."""
    line: Sentence | None = None
    fired: tuple[str, ...] = ()
    """For a move in a game with no secrets: every rule that acted, even if nothing shows of it."""


class Made(NamedTuple):
    """A move, as far as the viewer saw it."""

    by: str
    """A player, or `chance`."""
    player: str
    """For luck, whose turn it is."""
    source: MoveRule | None
    notation: str | None
    named: tuple[str, ...]
    """Its sites and cards."""
    things: tuple[str, ...] = ()
    """The names of all its choices."""


def heard(trace: Trace, viewer: int, own: int = -1) -> Iterator[tuple[int, Said]]:
    """What rules said to the viewer, each with the rule that said it."""
    for stretch in stretches(trace, Firing(own)):
        yield from ((stretch.firing.rule, s) for s in stretch.said if not viewer & ~s.audience)


def told_aloud(lens: Lens, trace: Trace, viewer: int, own: int = -1) -> list[Event]:
    lines = ((lens.wording.said(said), rule) for rule, said in heard(trace, viewer, own))
    return [
        Event(_capital(lens, text), lens.name_of(rule), "effect") for text, rule in lines if text
    ]


def commit(lens: Lens, move: Made) -> Event:
    """A commit, while others are still to come."""
    told = f"commit to {move.notation}" if move.notation else "commit a secret move"
    return _event(lens, move, Sentence((does(proper(move.player), told)), passing=False))


def tell(
    lens: Lens,
    moves: Sequence[Made],
    trace: Trace,
    positions: tuple[Position, Position],
    viewer: int,
    over: bool,
) -> list[Event]:
    """A line for the move, or for each of the commits, and one for each other rule that acted."""
    own: Change | None = None
    if lens.secrets and lens.model.machine and len(moves) == 1:
        own, effects = _by_stage(lens, moves[0], trace, positions, viewer)
    elif lens.secrets:
        # Even that a rule fired may be a secret, so only what was said and what shows are told.
        effects = told_aloud(lens, trace, viewer, _own_rule(moves))
        if not effects:
            then, now = (Snapshot.of(lens, position, viewer) for position in positions)
            own = Change(then, now)
    else:
        own, effects = _in_the_open(lens, moves, trace, positions, viewer, over)
    fired = () if lens.secrets else (each.rule for each in trace if isinstance(each, Fired))
    names = tuple(lens.model.rules[rule].name for rule in dict.fromkeys(fired))
    if len(moves) == 1:
        return [_event(lens, moves[0], _line(lens, moves[0], own), names), *effects]
    lines = [_event(lens, m, _opening(lens, m)._replace(passing=False), names) for m in moves]
    named = [name for move in moves for name in move.named or [UNSEEN]]
    shared = _effect(lens, replace(own, named=named), lines[0].rule) if own else []
    return [*lines, *shared, *effects]


def _own_rule(moves: Sequence[Made]) -> int:
    return moves[0].source.rule if moves[0].source else -1


def _by_stage(
    lens: Lens, move: Made, trace: Trace, positions: tuple[Position, Position], viewer: int
) -> tuple[Change | None, list[Event]]:
    """In a game with secrets, changes are put down only to rules that the viewer knows to have
    acted: the move's own, one that always does, the card that the move names, or one that spoke."""
    model, first = lens.model, Firing(_own_rule([move]))
    parts = stretches(trace, first, *(each.slots for each in positions))
    named = {at for at, rule in enumerate(model.rules) if rule.name in move.things}
    heard_ = [[said for said in part.said if not viewer & ~said.audience] for part in parts]
    speaking = {
        part.firing
        for part, said in zip(parts, heard_, strict=True)
        if any(not model.messages[each.message].aside for each in said)
    }
    runs: list[Stretch] = []
    known = first
    for part, said in zip(parts, heard_, strict=True):
        if part.firing.rule in model.open_rules | named:
            known = part.firing
        firing = part.firing if part.firing in speaking else known
        if runs and runs[-1].firing is firing:
            runs[-1] = runs[-1]._replace(now=part.now, said=[*runs[-1].said, *said])
        else:
            runs.append(Stretch(firing, part.then, part.now, said))

    @cache
    def shot(slots: tuple[int, ...]) -> Snapshot:
        return Snapshot.of(lens, Position(slots, positions[1].histories), viewer)

    own, events = None, list[Event]()
    for place, (firing, then, now, said) in enumerate(runs):
        events += told_aloud(lens, said, viewer, firing.rule)
        if firing not in speaking and then != now:
            change = Change(shot(then), shot(now))
            if place or not (move.source or move.notation):  # the last of those who answer together
                events += _effect(
                    lens,
                    replace(
                        change, quiet=lens.fleeting_facts if firing.rule in model.open_rules else ()
                    ),
                    lens.name_of(firing.rule),
                )
            else:
                own = change
    return own, events


def _in_the_open(
    lens: Lens,
    moves: Sequence[Made],
    trace: Trace,
    positions: tuple[Position, Position],
    viewer: int,
    over: bool,
) -> tuple[Change | None, list[Event]]:
    """What the move's own rule changed, until another rule had something to tell; and for the
    rest, what each said, changed or reads."""

    @cache
    def shot(slots: tuple[int, ...]) -> Snapshot:
        return Snapshot.of(lens, Position(slots, positions[1].histories), viewer)

    resumed = Firing(_own_rule(moves))
    parts = stretches(trace, resumed, *(tuple(each.slots) for each in positions))
    if not any(move.source and move.source.answer for move in moves) and parts[1:]:
        del parts[0]  # only the turn's own workings come before the move's rule
    offering = {move.source.rule for move in moves if move.source}
    outer = [*dict.fromkeys(part.firing for part in parts if not part.firing.nested)]
    made = {resumed, *(each for each in outer[: len(moves)] if each.rule in offering)}
    parts = joined(parts, lambda part: shot(part.then) != shot(part.now))
    own, events, interrupted = None, list[Event](), False
    for firing, then, now, said in parts:
        name, change = lens.name_of(firing.rule), Change(shot(then), shot(now))
        if firing.spoke:
            found = told_aloud(lens, said, viewer, firing.rule)
        elif firing in made and not interrupted:
            own, found = Change(own.then, change.now) if own else change, []
        else:
            found = _effect(lens, change, name)
            alone = sum(part.firing is firing for part in parts) == 1
            if not found and alone and firing.rule in lens.self_evident and not over:
                found = [Event(lens.model.rules[firing.rule].text, name, "effect")]
        interrupted |= bool(found) and firing not in made
        for event in found:
            if firing.nested or firing.rule in lens.repeating or event not in events:
                events.append(event)
    return own, events


def _effect(lens: Lens, change: Change, rule: str | None) -> list[Event]:
    text = "; ".join(change.phrases())
    return [Event(f"{_capital(lens, text)}.", rule, "effect")] if text else []


def _capital(lens: Lens, text: str) -> str:
    board, cards = lens.model.board, lens.model.cards
    return sentence(
        text, {*(board.cells.members if board else ()), *(cards.members if cards else ())}
    )


def _event(lens: Lens, move: Made, line: Sentence, fired: tuple[str, ...] = ()) -> Event:
    rule = lens.name_of(move.source.rule) if move.source else None
    return Event(str(line), rule, "move", move.by, move.notation is None, line, fired)


def _line(lens: Lens, move: Made, change: Change | None) -> Sentence:
    line = _opening(lens, move)
    if change is None:
        return line
    answer = move.source.answer if move.source else None
    dealt = answer and answer.pause.name == "deal"
    drew = (dealt or not answer) and move.by not in lens.players and _takes_card(lens, move)
    if drew and (player := change.receiver()):
        return Sentence((does(proper(player), "draw")), move.named[0] if move.named else A_CARD)
    if dealt and (drawn := change.drawer()):
        rest = "; ".join(replace(drawn[1], quiet=lens.fleeting_facts).phrases())
        card = move.named[0] if move.named else A_CARD
        return Sentence(does(proper(drawn[0]), "draw"), card, rest, passing=not rest)
    named = move.named if move.notation else [UNSEEN]
    words = (move.notation or UNSEEN).split()
    mover = None if line.lead.endswith(":") else move.player
    change = Change(change.then, change.now, named, mover, words, lens.fleeting_facts)
    phrases = change.phrases()
    if mover is None and _takes_card(lens, move) and (dealt or not answer):
        line = line._replace(choice=", ".join(move.named) or f"{A_CARD}, face down")
    return line._replace(outcome="; ".join(phrases), passing=phrases == list(change.tokens()))


def _takes_card(lens: Lens, move: Made) -> bool:
    domains = [each.domain for each in move.source.parameters] if move.source else []
    return lens.model.cards is not None and lens.model.cards in domains


def _opening(lens: Lens, move: Made) -> Sentence:
    luck = move.by not in lens.players
    if move.source is None:
        secret = "Luck moves" if luck else (does(proper(move.player), "move"))
        return Sentence(f"{secret} in secret", passing=False)
    if move.source.answer:
        return _answering(lens, move, move.source.answer)
    name = move.source.name.replace("_", " ")
    notation = move.notation or name
    if lens.model.machine and not luck and move.notation in _BARE:
        return Sentence(does(proper(move.player), _BARE[notation]))
    word, _, rest = notation.partition(" ")
    verb = verb_in(word, luck)
    if verb is None:
        word, _, more = name.partition(" ")
        verb, rest = verb_in(word, luck), f"{more} {notation}".strip()
    if luck and verb is None:
        return Sentence(
            f"The {name}:", notation.removeprefix(name).strip() if move.notation else "unseen"
        )
    a_deed = name not in NO_VERBS and name not in lens.nouns
    if verb is None and a_deed and notation.startswith(f"{name} "):
        verb, rest = name, notation.removeprefix(f"{name} ")
    elif verb is None or (verb in _ONLY_MOTION and move.named):
        chosen = move.notation and notation.startswith(name) and not move.named
        verb, rest = "choose" if chosen else "play", notation
    if move.notation is None:
        rest = A_CARD if _takes_card(lens, move) else "in secret"
    elif luck and rest.replace(" ", "").isdigit():
        rest = listing(rest.split())
    return Sentence((does(proper(move.player), verb)), rest)


def _answering(lens: Lens, move: Made, answer: Answer) -> Sentence:
    pause, who = answer.pause, proper(move.player)
    thing = move.notation or (A_CARD if _takes_card(lens, move) else "in secret")
    prompt = "".join(part if isinstance(part, str) else "…" for part in pause.prompt.parts)
    if pause.luck:
        if pause.name == "roll" and isinstance(pause.type, t.Int):
            return Sentence(does(who, "roll"), thing)
        leads = {"deal": "The deal:", "shuffle": "The shuffle:", "peek": "A look at the pile:"}
        return Sentence(leads.get(pause.name, "Luck picks"), thing)
    if pause.name == "may":
        return Sentence(does(who, "answer"), f"{thing} to “{prompt}”", passing=False)
    if answer.stops:
        verb = "pass" if pause.name == "menu" else "choose no more" if pause.pool else "decline"
        return Sentence(does(who, verb))
    # A prompt such as "Trash a card" says what is done with a card, or with some goods.
    handled = _takes_card(lens, move) or (pause.pool is not None and pause.pool.of is not None)
    return Sentence(does(who, (verb_of(prompt) if handled else None) or "choose"), thing)
