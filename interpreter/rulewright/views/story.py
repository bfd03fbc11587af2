"""Tells one viewer what a move did, rule by rule."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rulewright.core.program import Position
from rulewright.reference.machine import Fired, Said
from rulewright.views.changes import Snapshot, describe
from rulewright.views.lens import Lens


@dataclass(frozen=True)
class Event:
    """One line of narration."""

    text: str
    rule: str | None
    kind: Literal["move", "effect", "end"]
    by: str | None = None
    hidden: bool = False
    """It is a move, and the viewer did not see which."""


def heard(trace: Sequence[Fired | Said], viewer: int) -> Iterator[tuple[int, Said]]:
    """What rules said to the viewer, each with the rule that said it."""
    rule = -1
    for event in trace:
        if isinstance(event, Fired):
            rule = event.rule
        elif not viewer & ~event.audience:
            yield rule, event


def told_aloud(lens: Lens, trace: Sequence[Fired | Said], viewer: int) -> list[Event]:
    lines = ((lens.wording.said(said), rule) for rule, said in heard(trace, viewer))
    names = [*(rule.name for rule in lens.ruleset.rules), None]
    return [Event(text, names[rule], "effect") for text, rule in lines if text]


def _sentence(phrases: list[str], rule: str | None) -> list[Event]:
    text = "; ".join(phrases)
    return [Event(f"{text}.", rule, "effect")] if text else []


def in_the_open(
    lens: Lens, trace: Sequence[Fired | Said], after: Position, viewer: int, named: Collection[str]
) -> list[Event]:
    """A line for each rule that acted: what it said, or else what it changed, or else its text."""
    ruleset, events = lens.ruleset, list[Event]()
    fired = [(place, event) for place, event in enumerate(trace) if isinstance(event, Fired)]
    positions = [*(Position(event.slots, after.histories) for _, event in fired), after]
    shots = {each: Snapshot.of(lens, each, viewer) for each in dict.fromkeys(positions)}
    ends = [*(place for place, _ in fired[1:]), len(trace)]
    for index, (place, event) in enumerate(fired):
        rule, span = ruleset.rules[event.rule], trace[place : ends[index]]
        if len(span) > 1:
            events += told_aloud(lens, span, viewer)
            continue
        then, now = (shots[each] for each in positions[index : index + 2])
        changed = _sentence(describe(then, now, () if index else named), rule.name)
        if not changed and event.rule in ruleset.conditional:
            changed = [Event(rule.text, rule.name, "effect")]
        events += changed
    return list(dict.fromkeys(events))


def with_secrets(
    lens: Lens,
    trace: Sequence[Fired | Said],
    positions: tuple[Position, Position],
    viewer: int,
    named: Collection[str],
    rule: str | None,
) -> list[Event]:
    """Even that a rule fired may be a secret, so only what was said and what shows are told."""
    then, now = (Snapshot.of(lens, position, viewer) for position in positions)
    return told_aloud(lens, trace, viewer) or _sentence(describe(then, now, named), rule)
