"""Words a run of answers to one pause: a player's picks as one line, and a deal as one for each
pile that it fills. Like all narration, it rests only on what the viewer saw."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rulewright.game import internal, observing
from rulewright.views import contents
from rulewright.views.english import does, noun, proper, whose

if TYPE_CHECKING:
    from rulewright.game import Event, State
    from rulewright.scene.model import Pile

# A prompt that opens with one of these gives its answer a verb: "Blue discards a, b."
_VERBS = frozenset(
    """bid build buy discard draw gain guess hire keep meld name offer pass pay pick play reroll
    return reveal sell show spend steal take trash""".split()  # noqa: SIM905
)


class Reply(NamedTuple):
    """One answer. Those in a row that are of one `run` are told together."""

    run: Hashable
    lead: str
    thing: str | None
    """Empty if it picked nothing, and None if it was not seen."""
    cards: bool = False
    outcome: str = ""
    ordered: bool = False


def reply(state: State, viewer: str | None, event: Event) -> Reply | None:
    """None unless the last move was a player's answer, or a card that a step dealt."""
    if not (state.last and state.previous and event.line):
        return None
    (by, move), source = state.last, internal.move_rule(state.last[1])
    if source.answer is None:
        return None
    if event.rule is None:  # given together with others, so that not even its question shows
        return Reply((by, None), _doing(by, "choose"), None) if not move.chance else None
    pause, outcome = source.answer.pause, event.line.outcome
    model = internal.compiled(state.game).model
    cards = model.cards is not None and getattr(pause.type, "domain", None) is model.cards
    thing = None if event.hidden else "" if source.answer.stops else str(move)
    if move.chance:
        if not cards:
            return None
        lead = _dealt(state, viewer)
        return Reply((by, event.rule), lead, thing, True, outcome, move.name != "deal")
    asked = observing.question(state.previous, by, own=by == viewer)
    prompt = asked.prompt if asked else ""
    if thing and getattr(pause.type, "domain", None) is model.players:
        thing = proper(thing)
    if pause.name == "may" or (pause.name == "menu" and thing == ""):
        verb = "answer" if thing is None else f"say {'yes' if thing else 'no'} to"
        words = f"“{prompt.rstrip('.')}”{' in secret' * (thing is None)}"
        return Reply(state.ply, _doing(by, verb), words, False, outcome)
    verb = prompt.partition(" ")[0].lower()
    if pause.blind and thing:
        verb, thing = verb if verb in _VERBS else "choose", f"number {thing}"
    elif verb not in _VERBS or pause.name == "menu" or " from" in prompt[: len(verb) + 5]:
        verb = "choose"
    # Where a pick cannot be told from a refusal, the moves must not be counted as cards.
    counted = cards and not (thing is None and pause.seen == "told" and pause.stop)
    return Reply(
        (by, source.answer.first), _doing(by, verb), thing, counted, outcome, pause.ordered
    )


def _doing(player: str, verb: str) -> str:
    return does(proper(player), verb)


def _dealt(state: State, viewer: str | None) -> str:
    """The opening of a dealt card's line, by the pile that has grown."""
    assert state.previous and state.last
    lens, seats = internal.compiled(state.game).lens, internal.viewer(state, viewer)
    if state.last[1].name == "peek":
        return "Looked at:"
    then, now = (
        contents.piles(lens, internal.position(each), seats, turned=False)
        for each in (state.previous, state)
    )
    grown = [new for old, new in zip(then, now, strict=True) if _size(new) == _size(old) + 1]
    grown = [pile for pile in grown if pile.held] or grown
    if len(grown) != 1 or state.last[1].name == "shuffle":
        return f"The {state.last[1].name}:"
    pile = grown[0]
    if pile.owner and pile.held:
        return _doing(pile.owner, "draw")
    return f"Dealt to {whose(pile.owner) if pile.owner else 'the'} {pile.name}:"


def _size(pile: Pile) -> int:
    return len(pile.cards) + (pile.hidden or 0)


def sentences(run: Sequence[Reply]) -> Iterator[str]:
    """A line for each opening, the last with all that came of them."""
    by_lead: dict[str, list[Reply]] = {}
    for each in run:
        by_lead.setdefault(each.lead, []).append(each)
    *lines, last = (f"{lead} {_things(replies)}" for lead, replies in by_lead.items())
    yield from (f"{line}." for line in lines)
    phrases = (phrase for each in run for phrase in each.outcome.split("; ") if phrase)
    # A figure that changes with each card is told as it stands after the last.
    latest = {re.split(": | now ", phrase)[0]: phrase for phrase in phrases}
    outcome = "; ".join(each for each in latest.values() if not _goes_without_saying(each, run))
    if outcome:
        yield f"{last}{'; ' if ':' in last else ': '}{outcome}."
    else:
        yield last if last.endswith(("?”", "!”")) else f"{last}."


def _things(replies: Sequence[Reply]) -> str:
    seen = [each.thing for each in replies if each.thing]
    unseen = [each for each in replies if each.thing is None]
    if not all(each.cards for each in unseen):
        return "in secret"
    hidden = "a card" if len(unseen) == 1 else f"{len(unseen)} cards" if unseen else ""
    if not (replies[0].ordered or any(name[-1].isdigit() for name in seen)):  # `4 ×2` is a sum
        seen = [f"{name} ×{n}" if n > 1 else name for name, n in Counter(seen).items()]
    return " and ".join(filter(None, [", ".join(seen), hidden])) or "nothing"


def _goes_without_saying(phrase: str, run: Sequence[Reply]) -> bool:
    """That the cards which were just discarded go to the discards, say."""
    picked = Counter(each.thing for each in run if each.thing)
    counted = {f"{n} {noun(name, n)}" if n > 1 else name for name, n in picked.items()}
    subject, goes, _ = phrase.replace(" goes to ", " go to ").partition(" go to ")
    plain = run[-1].lead.endswith((" choose", " chooses"))
    return bool(goes) and not plain and set(subject.replace(" and ", ", ").split(", ")) == counted
