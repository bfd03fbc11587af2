"""Tells a run of moves in a few lines, from nothing but what one viewer saw of each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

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


class Seen(NamedTuple):
    """One move, as a viewer saw it."""

    ply: int
    notation: str
    events: tuple[Event, ...]
    dealt: str | None
    """The move's name, if it may be one of a deal: a card drawn, or luck in a game of secrets."""

    @classmethod
    def of(cls, state: State, viewer: str | None) -> Seen:
        if state.last is None:
            return cls(state.ply, "", state.story(viewer), None)
        move = state.last[1]
        dealt = move.name if move.chance and (move.cards or state.game.has_secrets) else None
        return cls(state.ply, state.seen(viewer), state.story(viewer), dealt)


def narrate(moves: Iterable[Seen]) -> Iterator[Told]:
    for dealt, group in groupby(moves, key=lambda seen: seen.dealt):
        run = list(group)
        if dealt and len(run) > 1:
            yield from _deal(dealt, run)
        else:
            for seen in run:
                yield from (Told(seen.ply, e.text, e.rule, e.kind, e.by) for e in seen.events)


def _deal(name: str, run: list[Seen]) -> Iterator[Told]:
    draws = [(seen, event) for seen in run for event in seen.events if event.kind == "move"]
    shown = [seen.notation.removeprefix(f"{name} ") for seen, event in draws if not event.hidden]
    unseen = len(run) - len(shown)
    parts = [", ".join(shown), f"{unseen} unseen" if unseen else ""]
    ply = run[-1].ply
    text = f"Chance: {name} {' and '.join(filter(None, parts))}."
    yield Told(ply, text, draws[0][1].rule if draws else None, "move", "chance")
    effects = (e for seen in run for e in seen.events if e.kind != "move")
    yield from dict.fromkeys(Told(ply, e.text, e.rule, e.kind) for e in effects)
