"""Words a move for one viewer."""

import re
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rulewright.compiler.model import types as t
from rulewright.compiler.model.pauses import Answer
from rulewright.compiler.model.rules import MoveRule
from rulewright.diagnostics.report import listing
from rulewright.views.changes import Change
from rulewright.views.english import (
    VERBS,
    a,
    left_open,
    number_asked,
    order_in,
    pile,
    proper,
    stopped,
    verb_in,
)
from rulewright.views.lens import Lens

A_CARD, IN_SECRET = "a card", "in secret"
DEAL, DEALT_TO = "The deal:", "Dealt to"
UNSEEN = "?"  # stands for whatever a secret move named
BARE = {"play": "play", "done": "finish", "end": "finish", "end turn": "end the turn"}
"""Moves that lead into a pause, or end a run of them."""
_TOWARDS = {"place": "on", **dict.fromkeys(("advance", "go", "move", "slide", "step"), "to")}
_TRAVELLING = ("drive", "fly", "march", "retreat", "ride", "run", "sail", "travel", "walk")


class Sentence(NamedTuple):
    """A move's sentence, in parts, so that several like moves can be told in one."""

    lead: str
    """`Red plays`, or for luck that is nobody's, `The deal:`."""
    choice: str = ""
    outcome: str = ""
    passing: bool = True
    """The outcome is no loss if the next move's is told in its place."""
    purpose: str = ""
    """Such as `for a village`."""

    def __str__(self) -> str:
        opening = " ".join(filter(None, (self.lead, self.choice, self.purpose)))
        if not self.outcome:
            return stopped(opening.rstrip(":"))
        joint = " " if opening.endswith(":") else "; " if ":" in self.lead else ": "
        return f"{opening}{joint}{self.outcome}."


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
    """None if the author has worded it."""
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
    prompt: str = ""
    """For a player's answer, the question."""
    worded: str = ""
    """The author's own line for it."""
    together: bool = False
    """It was made in a `together` block, so what follows it is everyone's doing."""


def commit(lens: Lens, move: Made) -> Event:
    """A commit, while others are still to come."""
    words = f"commit to {move.notation}" if move.notation else "commit a secret move"
    return _event(lens, move, Sentence(lens.does(move.player, words), passing=False))


def told(
    lens: Lens, move: Made, change: Change | None, fired: tuple[str, ...], passing: bool = True
) -> Event:
    """A move's line, with the `change` that its own rule made."""
    if move.worded:
        return replace(_event(lens, move, Sentence(""), fired), text=move.worded, line=None)
    line = _line(lens, move, change)
    return _event(lens, move, line if passing else line._replace(passing=False), fired)


def _event(lens: Lens, move: Made, line: Sentence, fired: tuple[str, ...] = ()) -> Event:
    rule = lens.name_of(move.source.rule) if move.source else None
    return Event(str(line), rule, "move", move.by, move.notation is None, line, fired)


def _line(lens: Lens, move: Made, change: Change | None) -> Sentence:
    line, answer = _opening(lens, move), move.source.answer if move.source else None
    if change is None:
        return line
    luck, card = move.by not in lens.players, next(iter(move.named), A_CARD).replace("_", " ")
    if luck and takes_card(lens, move.source) and not answer and (player := change.receiver()):
        return Sentence(lens.does(player, "draw"), card)
    if answer and answer.pause.name == "deal" and (dealt := change.dealt()):
        grown, rest = dealt
        quiet = lens.fleeting_facts | lens.card_facts
        if answer.pause.drawn and grown.owner != move.player:  # and has at once been moved on
            outcome = "; ".join(replace(change, quiet=quiet).phrases())
            outcome = re.sub(rf"(\b{re.escape(card)} go(?:es)?) to ", r"\1 on to ", outcome)
            return Sentence(lens.does(move.player, "draw"), card, outcome, passing=False)
        outcome = "; ".join(replace(rest, quiet=quiet).phrases())
        lead = f"{DEALT_TO} {pile(grown.name, grown.owner)}:"
        lead = lens.does(grown.owner, "draw") if grown.owner and grown.held else lead
        return Sentence(lead, card, outcome, passing=not outcome)
    named = move.named if move.notation else [UNSEEN]
    if answer and line.lead == lens.does(move.player, "choose") and not line.purpose:
        named = [name for name in named if name not in change.now.standing]  # or why is untold
    if answer:  # a prompt does not say how many come or go
        named = [name for name in named if name not in change.heaped()]
    words = (move.notation or UNSEEN).split()
    if answer and not luck:  # its verb is in the prompt
        words[:0] = move.prompt.split()[:1]
    mover = None if line.lead.endswith(":") else move.player
    quiet = lens.fleeting_facts | (lens.card_facts if luck and answer else set())
    change = Change(change.then, change.now, named, mover, words, quiet)
    phrases, moved = change.phrases(), [deed.phrase for deed in change.tokens() if deed.phrase]
    if mover is None and takes_card(lens, move.source) and not answer:
        line = line._replace(choice=", ".join(move.named) or f"{A_CARD}, face down")
    return line._replace(outcome="; ".join(phrases), passing=line.passing and phrases == moved)


def takes_card(lens: Lens, source: MoveRule | None) -> bool:
    domains = [each.domain for each in source.parameters] if source else []
    return lens.model.cards is not None and lens.model.cards in domains


def _spoken(lens: Lens, move: Made) -> str:
    """Its notation, as it stands in a sentence."""
    words = (move.notation or "").split()
    players = {*move.things} & {*lens.players}
    return " ".join(proper(word) if word in players else word for word in words).replace("_", " ")


def _opening(lens: Lens, move: Made) -> Sentence:
    luck = move.by not in lens.players
    if move.source is None:
        secret = "Luck moves" if luck else lens.does(move.player, "move")
        return Sentence(f"{secret} {IN_SECRET}", passing=False)
    if move.source.answer:
        return _answering(lens, move, move.source.answer)
    name = move.source.name.replace("_", " ")
    notation = _spoken(lens, move) or name
    if not luck and move.notation and notation in BARE:
        return Sentence(lens.does(move.player, BARE[notation]))
    word, _, rest = notation.partition(" ")
    verb, spelt = verb_in(word, luck), f"{notation} ".startswith(f"{name} ")
    if verb is None:
        word, _, more = name.partition(" ")
        own = word if word in _TOWARDS else lens.verb_of(move.source)
        verb = verb_in(word, luck) or (own if spelt and not luck else None)
        rest = f"{more} {notation.removeprefix(name).strip() if spelt else notation}".strip()
    if luck and verb is None:
        shown = notation.removeprefix(name).strip() if move.notation else "unseen"
        return Sentence(f"The {name}:", shown)
    if verb is None or (verb in _TOWARDS and move.named and not spelt):  # `e2e4` says as much
        chosen = move.notation and spelt and not move.named
        verb, rest = "choose" if chosen else "play", notation
    if move.notation is None:
        rest = A_CARD if takes_card(lens, move.source) else IN_SECRET
    elif luck and rest.replace(" ", "").isdigit():
        rest = listing(rest.split())
    elif rest == " ".join(move.things) and move.things == move.named:
        rest = _route(lens, move.source, verb, move.things) or rest
    return Sentence(lens.does(move.player, verb), rest)


def _route(lens: Lens, source: MoveRule, verb: str, sites: tuple[str, ...]) -> str:
    """For a move that names only sites, the words that go between them."""
    if takes_card(lens, source):
        return ""
    if len(sites) == 1 and verb in _TOWARDS:
        return f"{_TOWARDS[verb]} {sites[0]}"
    if len(sites) == 1 and verb in _TRAVELLING and source.parameters[0].name != "from":
        return f"to {sites[0]}"
    if verb != "play" and [each.name for each in source.parameters] == ["from", "to"]:
        start, end = sites
        return f"{end} from {start}" if verb == "attack" else f"from {start} to {end}"
    return ""


def _answering(lens: Lens, move: Made, answer: Answer) -> Sentence:
    pause, cards = answer.pause, takes_card(lens, move.source)
    # Where a pick cannot be told from a refusal, it must not be counted as a card.
    unseen = A_CARD if cards and not (pause.seen == "told" and pause.stop) else IN_SECRET
    thing = _spoken(lens, move) or unseen

    def does(verb: str) -> str:
        return lens.does(move.player, verb)

    if pause.luck:
        if pause.name == "roll" and isinstance(pause.type, t.Int):
            return Sentence(does("roll"), thing)
        leads = {"deal": DEAL, "shuffle": "The shuffle:", "peek": "Looked at:"}
        if pause.name == "roll" and isinstance(pause.type, t.One) and not cards:
            lead = f"Luck picks {a(pause.type.domain.name.replace('_', ' '))}"
            return Sentence(lead + ":" * bool(move.notation), thing)
        return Sentence(leads.get(pause.name, "Luck picks"), thing)
    verb, purpose = order_in(move.prompt)
    question, stops = f"“{move.prompt.rstrip('.')}”", answer.stops and move.notation
    if pause.name == "may" and not move.notation:
        return Sentence(does("answer"), f"{question} {IN_SECRET}", passing=False)
    if pause.name == "may" or (stops and (pause.name == "menu" or not (verb or pause.pool))):
        return Sentence(does(f"say {'no' if stops else 'yes'} to"), question, passing=False)
    if pause.name == "menu":
        word, _, rest = thing.partition(" ")
        known = word.lower() in VERBS
        return Sentence(does(word.lower()), rest) if known else Sentence(does("choose"), thing)
    order, domain = left_open(move.prompt, cards), t.domain_of(pause.type)
    # In `Move a cube` or `Move a cube from`, the answer is not what is moved.
    if order or (verb in _TOWARDS and domain and lens.model.is_cells(domain)):
        if move.notation and not (stops or pause.pool or pause.blind):
            purpose = "" if order else f"for {question}"
            return Sentence(does(order or "choose"), thing, purpose=purpose)
        verb = verb if stops and not pause.pool else None
    if stops:
        thing = "no more" if pause.pool else "nothing"
    elif pause.blind and move.notation:
        thing = f"number {thing}"
    elif isinstance(pause.type, t.Int) and not (pause.pool or pause.blind):
        if order := number_asked(move.prompt):
            return Sentence(does(order) + ":" * bool(move.notation), thing)
        if move.prompt and move.notation and not verb:
            return Sentence(does("choose"), thing, purpose=f"for {question}")
    return Sentence(does(verb or "choose"), thing, purpose=purpose)
