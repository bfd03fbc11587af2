"""Tells a run of moves in a few lines, from nothing but what one viewer saw of each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from typing import TYPE_CHECKING, Literal, NamedTuple

from rulewright.table import answers
from rulewright.views.english import does, proper
from rulewright.views.story import A_CARD

if TYPE_CHECKING:
    from rulewright.game import Event, State


@dataclass(frozen=True)
class Told:
    """One line of narration."""

    ply: int
    """The number of moves made when it had happened."""
    text: str
    rule: str | None
    kind: Literal["move", "effect", "end", "notice"]
    by: str | None = None
    """For a move: a player, or `chance`."""
    fired: tuple[str, ...] = ()
    """Rules that are known to have acted on this move, whether or not they have a line."""


class Seen(NamedTuple):
    """One move, as a viewer saw it."""

    ply: int
    notation: str
    events: tuple[Event, ...]
    dealt: str | None
    """The move's name, if it may be one of a deal and the viewer knows that much."""
    reply: answers.Reply | None = None

    @classmethod
    def of(cls, state: State, viewer: str | None) -> Seen:
        events, dealt = state.story(viewer), None
        if events and (reply := answers.reply(state, viewer, events[0])):
            return cls(state.ply, state.seen(viewer), events, None, reply)
        if state.last and _deals(state):
            dealt = state.last[1].name.replace("_", " ") if events[0].rule else "deal"
        return cls(state.ply, state.seen(viewer), events, dealt)


def _deals(state: State) -> bool:
    """Whether the last move may be one of a deal: a card drawn, or luck in a game of secrets."""
    move = state.last[1] if state.last else None
    return bool(move and move.chance and (state.game.has_secrets or move.cards))


def narrate(moves: Iterable[Seen]) -> list[Told]:
    lines: list[Told] = []
    for told in _lines(moves):
        last = lines[-1] if lines else None
        if last and told.kind == "effect" and (told.ply, told.rule) == (last.ply, last.rule):
            lines[-1] = replace(last, text=f"{last.text} {told.text}")
        else:
            lines.append(told)
    return lines


def _lines(moves: Iterable[Seen]) -> Iterator[Told]:
    every = list(moves)
    told = (seen for seen, then in zip_longest(every, every[1:]) if not _is_repeated_by(seen, then))
    for run, group in groupby(told, key=lambda seen: seen.reply and (seen.reply.run,)):
        yield from (_answers if run else _moves)(list(group))


def _is_repeated_by(seen: Seen, following: Seen | None) -> bool:
    """`Red draws.` goes without saying before `Red draws a card.`"""
    if not (following and following.reply and len(seen.events) == 1) or seen.reply:
        return False
    by, line = seen.events[0].by, seen.events[0].line
    return bool(
        by and line and not line.outcome and does(proper(by), seen.notation) == following.reply.lead
    )


def _answers(run: list[Seen]) -> Iterator[Told]:
    """A choice that something came of ends a line, since what follows is another matter."""
    replies: list[answers.Reply] = []
    for seen in run:
        assert seen.reply
        replies.append(seen.reply)
        own, *effects = seen.events
        if effects or (seen.reply.outcome and own.by != "chance") or seen is run[-1]:
            for text in answers.sentences(replies):
                yield Told(seen.ply, text, own.rule, "move", own.by, own.fired)
            yield from (Told(seen.ply, each.text, each.rule, each.kind) for each in effects)
            replies = []


def _moves(moves: list[Seen]) -> Iterator[Told]:
    singles: list[Seen] = []
    for dealt, group in groupby(moves, key=lambda seen: seen.dealt):
        run = list(group)
        if dealt and len(run) > 1:
            yield from (*_joined(singles), *_deal(dealt, run))
            singles = []
        else:
            singles += run
    yield from _joined(singles)


def _joined(run: list[Seen]) -> Iterator[Told]:
    """Like moves in a row, which did nothing more that needs telling, share the last one's line."""
    alike: list[Event] = []
    for seen, following in zip_longest(run, run[1:]):
        for event in seen.events:
            alike.append(event)
            if not (following and len(seen.events) == 1 and _leads_into(event, following)):
                yield Told(
                    seen.ply, _together(alike), event.rule, event.kind, alike[0].by, event.fired
                )
                alike = []


def _leads_into(event: Event, following: Seen) -> bool:
    """One step leads into the next, and `Red spins` into `Red spins 7`."""
    line, then = event.line, following.events[0]
    if not (line and then.line and line.lead == then.line.lead):
        return False
    if not (line.choice or then.line.choice):
        return line == then.line
    return line.passing and (event.rule == then.rule or not (line.choice and then.line.choice))


def _together(alike: list[Event]) -> str:
    last = alike[-1].line
    if last is None or len(alike) == 1:
        return alike[-1].text
    choices = [event.line.choice for event in alike if event.line and event.line.choice]
    if not choices:
        often = "twice" if len(alike) == 2 else f"{len(alike)} times"
        outcome = last.outcome and f"{last.outcome} each time"
        return str(last._replace(choice=often, outcome=outcome))
    counted = (_repeated(choice, len(list(same))) for choice, same in groupby(choices))
    return str(last._replace(choice=", ".join(counted)))


def _repeated(choice: str, times: int) -> str:
    if times == 1 or choice[-1].isdigit():  # `4 ×2` would read as a sum
        return ", ".join([choice] * times)
    return f"{times} cards" if choice == A_CARD else f"{choice} ×{times}"


def _deal(name: str, run: list[Seen]) -> Iterator[Told]:
    first, ply = run[0].events[0], run[-1].ply
    shown = [seen.notation.removeprefix(f"{name} ") for seen in run if not seen.events[0].hidden]
    unseen = len(run) - len(shown)
    parts = [", ".join(shown), f"{unseen} unseen" if unseen else ""]
    leads = {seen.events[0].line.lead for seen in run if seen.events[0].line}
    lead = leads.pop() if len(leads) == 1 else f"The {name}:"
    yield Told(ply, f"{lead} {' and '.join(filter(None, parts))}.", first.rule, "move", "chance")
    effects = (event for seen in run for event in seen.events[1:])
    yield from dict.fromkeys(Told(ply, e.text, e.rule, e.kind) for e in effects)
