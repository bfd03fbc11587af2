"""Tells a run of answers to one pause: a player's picks as one line, and a deal as one for each
pile that it fills. Like all narration, it rests only on what the viewer saw."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rulewright.game import internal
from rulewright.views.english import noun
from rulewright.views.story import A_CARD, DEAL, DEALT_TO, IN_SECRET, Sentence, takes_card

if TYPE_CHECKING:
    from rulewright.game import Event, State


class Reply(NamedTuple):
    """One answer. Those in a row that are of one `run` are told together."""

    run: Hashable
    line: Sentence
    hidden: bool = False
    stops: bool = False
    ordered: bool = False


def reply(state: State, event: Event) -> Reply | None:
    """None unless the last move was a player's answer, or a card that a step dealt."""
    if not (state.last and event.line):
        return None
    (by, move), lens, line = state.last, internal.compiled(state.game).lens, event.line
    source = internal.move_rule(move)
    if source.answer is None or (move.chance and event.rule is None):
        return None
    if event.rule is None:  # given together with others, so that not even its question shows
        return Reply((by, None), Sentence(lens.does(by, "choose"), IN_SECRET), True)
    pause, stops = source.answer.pause, source.answer.stops and not event.hidden
    if move.chance:
        found = Reply((by, event.rule), line, event.hidden, ordered=move.name != "deal")
        return found if takes_card(lens, source) else None
    if pause.name in ("may", "menu") or (stops and not pause.pool):
        return Reply(state.ply, line)
    return Reply((by, source.answer.first), line, event.hidden, stops, pause.ordered)


def sentences(run: Sequence[Reply]) -> Iterator[str]:
    """A line for each opening, the last with all that came of them."""
    by_lead: dict[str, list[Reply]] = {}
    for each in run:
        by_lead.setdefault(each.line.lead, []).append(each)
    *lines, last = (
        replies[0].line._replace(choice=_things(replies), outcome="")
        for replies in by_lead.values()
    )
    phrases = [phrase for each in run for phrase in each.line.outcome.split("; ") if phrase]
    if lines and _is_stacking(run):
        lines, last = [], Sentence(f"{len(run)} cards are dealt face down")
        phrases = [re.sub(r"^(\d+ cards go|a card goes) to ", "they go to ", x) for x in phrases]
    yield from map(str, lines)
    # A figure that changes with each card is told as it stands after the last.
    latest = {re.split(": | now ", phrase)[0]: phrase for phrase in phrases}
    outcome = "; ".join(each for each in latest.values() if not _goes_without_saying(each, run))
    yield str(last._replace(outcome=outcome))


def _is_stacking(run: Sequence[Reply]) -> bool:
    """Whether unseen cards go to no player, and some are moved on as soon as they are dealt."""
    leads = {each.line.lead for each in run}
    unowned = all(lead == DEAL or lead.startswith(f"{DEALT_TO} the ") for lead in leads)
    return DEAL in leads and unowned and all(each.line.choice == A_CARD for each in run)


def _picks(replies: Sequence[Reply]) -> list[str]:
    return [each.line.choice for each in replies if not (each.hidden or each.stops)]


def _things(replies: Sequence[Reply]) -> str:
    seen, unseen = _picks(replies), [each.line.choice for each in replies if each.hidden]
    if any(each != A_CARD for each in unseen):
        return IN_SECRET
    if seen == [""]:  # the lead says it all
        return ""
    hidden = A_CARD if len(unseen) == 1 else f"{len(unseen)} cards" if unseen else ""
    if not (replies[0].ordered or any(name[-1].isdigit() for name in seen)):  # `4 ×2` is a sum
        seen = [f"{name} ×{n}" if n > 1 else name for name, n in Counter(seen).items()]
    return " and ".join(filter(None, [", ".join(seen), hidden])) or "nothing"


def _goes_without_saying(phrase: str, run: Sequence[Reply]) -> bool:
    """That the cards which were just discarded go to the discards, say."""
    picked = Counter(_picks(run))
    counted = {f"{n} {noun(name, n)}" if n > 1 else name for name, n in picked.items()}
    subject, goes, _ = phrase.replace(" goes to ", " go to ").partition(" go to ")
    plain = run[-1].line.lead.endswith((" choose", " chooses"))
    return bool(goes) and not plain and set(subject.replace(" and ", ", ").split(", ")) == counted
