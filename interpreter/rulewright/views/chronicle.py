"""What one viewer is told of a move, in order: lines, and the positions that it passes through.

This one list settles who learns what, and which rule it is put down to. Narration is its lines.
An animation is the differences between its positions, with the lines as captions.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeAlias

from rulewright.compiler.model import types as t
from rulewright.core.program import Position
from rulewright.runtime.reference.machine import Fired, Said
from rulewright.views import story
from rulewright.views.changes import Change, Snapshot
from rulewright.views.english import proper, sentence
from rulewright.views.firings import Firing, Passed, Slots, Stretch, Trace, joined, stretches
from rulewright.views.lens import Lens
from rulewright.views.story import UNSEEN, Event, Made


class Reached(NamedTuple):
    """A position that the viewer may be shown, and the rule that is known to have led to it."""

    rule: str | None
    slots: Slots


Entry: TypeAlias = Event | Reached
"""A line that tells of a change stands ahead of the positions that show it."""


def audible(trace: Trace, viewer: int) -> Trace:
    """Without what was said only to others."""
    return [each for each in trace if not (isinstance(each, Said) and viewer & ~each.audience)]


def heard(trace: Trace, own: int = -1) -> Iterator[tuple[int, Said]]:
    """What rules said, each with the rule that said it."""
    for stretch in stretches(trace, Firing(own)):
        yield from ((stretch.firing.rule, said) for said in stretch.said)


def aloud(lens: Lens, said: Iterable[tuple[int, Said]]) -> list[Event]:
    lines = ((lens.wording.said(each), rule) for rule, each in said)
    return [
        Event(_capital(lens, text), lens.name_of(rule), "effect") for text, rule in lines if text
    ]


class Chronicler:
    """`trace` holds only what is `audible`."""

    def __init__(
        self,
        lens: Lens,
        moves: Sequence[Made],
        trace: Trace,
        positions: tuple[Position, Position],
        viewer: int,
    ) -> None:
        self._lens, self._moves, self._trace = lens, moves, trace
        self._ends, histories = (positions[0].slots, positions[1].slots), positions[1].histories
        self._shot = cache(lambda slots: Snapshot.of(lens, Position(slots, histories), viewer))
        self._rule = moves[0].source.rule if moves[0].source else -1

    def entries(self, over: bool, deduced: Iterable[Slots] = ()) -> list[Entry]:
        """A line for the move, or for each of the commits; then all that came of it."""
        lens, moves = self._lens, self._moves
        if not lens.secrets:
            own, rest = self._in_the_open(over)
        elif lens.model.machine and len(moves) == 1:
            own, rest = self._by_stage()
        else:
            # Even that a rule fired may be a secret, so only what was said and what shows are told.
            said = aloud(lens, heard(self._trace, self._rule))
            own, rest = None if said else self._change(*self._ends), [*said]
        first = next((each for each in rest if isinstance(each, Event)), None)
        if own is None and first and self._tells_answer(first):
            moves = [moves[0]._replace(worded=first.text)]
            rest.remove(first)
        rest[:0] = (Reached(lens.name_of(self._rule), slots) for slots in deduced)
        fired = () if lens.secrets else (x.rule for x in self._trace if isinstance(x, Fired))
        names = tuple(lens.model.rules[rule].name for rule in dict.fromkeys(fired))
        moves = [move._replace(worded=_capital(lens, move.worded)) for move in moves]
        if own and lens.secrets and moves[0].worded and self._is_followed():
            # The author's line speaks for what it names, but not for what other rules did.
            deeds = replace(own, named=moves[0].named, quiet=lens.fleeting_facts).deeds()
            spoken = {*moves[0].named}
            others = (x for x in deeds if spoken.isdisjoint((*x.sources, *x.targets)))
            others = (x for x in others if not (x.things and spoken.issuperset(x.things)))
            rest[:0] = self._told((deed.phrase for deed in others if deed.phrase), -1)
        if len(moves) == 1:
            return [story.told(lens, moves[0], own, names), *rest]
        lines = [story.told(lens, move, None, names, passing=False) for move in moves]
        named = [name for move in moves for name in move.named or [UNSEEN]]
        shared = self._effect(replace(own, named=named), self._rule) if own else []
        return [*lines, *shared, *rest]

    def _is_followed(self) -> bool:
        """Whether the ruleset has rules that may act after the one move's own."""
        source, model = self._moves[0].source, self._lens.model
        later = source and (*source.consequences, *model.turn_end, *model.turn_start, *model.skips)
        return len(self._moves) == 1 and bool(later)

    def _tells_answer(self, line: Event) -> bool:
        """A `say` that opens with the player's name and names their one answer stands for it."""
        source, notation = self._moves[0].source, self._moves[0].notation
        if not (source and source.answer and notation) or line.rule != self._lens.name_of(
            self._rule
        ):
            return False
        pause, answer = source.answer.pause, re.escape(notation.replace("_", " "))
        if pause.pool or (pause.luck and (pause.name != "roll" or isinstance(pause.type, t.Int))):
            return False
        players = self._lens.players if pause.luck else [self._moves[0].player]
        subject = "|".join(re.escape(proper(player)) for player in players)
        pattern = rf"(?:{subject}) .*(?<![\w-]){answer}(?![\w-])"
        return bool(re.match(pattern, line.text, re.IGNORECASE))

    def _change(self, then: Slots, now: Slots) -> Change:
        return Change(self._shot(then), self._shot(now))

    def _effect(self, change: Change, rule: int) -> list[Event]:
        return self._told(change.phrases(), rule)

    def _told(self, phrases: Iterable[str], rule: int) -> list[Event]:
        text = _capital(self._lens, "; ".join(phrases))
        return [Event(f"{text}.", self._lens.name_of(rule), "effect")] if text else []

    def _course(self, part: Stretch) -> Iterator[Entry]:
        """What a stretch said and where it got to, in turn."""
        rule = part.firing.rule
        for mark in (*part.marks, Passed(part.now)):
            if isinstance(mark, Said):
                yield from aloud(self._lens, [(rule, mark)])
            else:
                yield Reached(self._lens.name_of(rule), mark.slots)

    def _by_stage(self) -> tuple[Change | None, list[Entry]]:
        """In a game with secrets, changes are put down only to rules that the viewer knows to have
        acted: the move's own, one that always does, the card that it names, or one that spoke."""
        lens, (move,), first = self._lens, self._moves, Firing(self._rule)
        model = lens.model
        caller = Firing(-1) if self._rule in model.open_rules else None  # the flow, or its stage
        parts = stretches(self._trace, first, *self._ends, caller)
        open_ = model.open_rules | ({caller.rule} if caller else set())
        named = {at for at, rule in enumerate(model.rules) if rule.name in move.things}
        speaking = {
            part.firing
            for part in parts
            if any(not model.messages[each.message].aside for each in part.said)
        }
        runs: list[Stretch] = []
        known = first
        for part in parts:
            if part.firing.rule in open_ | named:
                known = part.firing
            firing = part.firing if part.firing in speaking else known
            if runs and runs[-1].firing is firing:
                runs[-1] = runs[-1].through(part)
            else:
                runs.append(part._replace(firing=firing))
        own, entries = None, list[Entry]()
        for place, run in enumerate(runs):
            *said, reached = self._course(run)
            entries += said
            if run.firing not in speaking and run.then != run.now:
                change = self._change(run.then, run.now)
                if place or move.together or not (move.source or move.notation):
                    routine = run.firing.rule in open_ or (place and run.firing is first)
                    quiet = lens.fleeting_facts if routine else ()
                    entries += self._effect(replace(change, quiet=quiet), run.firing.rule)
                else:
                    own = change
            entries.append(reached)
        return own, entries

    def _in_the_open(self, over: bool) -> tuple[Change | None, list[Entry]]:
        """What the move's own rule changed, until another rule had something to tell; and for the
        rest, what each said, changed or reads."""
        lens, moves, resumed = self._lens, self._moves, Firing(self._rule)
        parts = stretches(self._trace, resumed, *self._ends)
        if not any(move.source and move.source.answer for move in moves) and parts[1:]:
            del parts[0]  # only the turn's own workings come before the move's rule
        offering = {move.source.rule for move in moves if move.source}
        outer = [*dict.fromkeys(part.firing for part in parts if not part.firing.nested)]
        made = {resumed, *(each for each in outer[: len(moves)] if each.rule in offering)}
        parts = joined(parts, lambda part: self._shot(part.then) != self._shot(part.now))
        own, entries, interrupted = None, list[Entry](), False
        for part in parts:
            firing, found = part.firing, list[Entry]()
            if firing in made and not (interrupted or firing.spoke):
                change = self._change(part.then, part.now)
                own = Change(own.then, change.now) if own else change
            elif not firing.spoke:
                found += self._effect(self._change(part.then, part.now), firing.rule)
                alone = sum(each.firing is firing for each in parts) == 1
                if not found and alone and firing.rule in lens.self_evident and not over:
                    rule = lens.model.rules[firing.rule]
                    found.append(Event(rule.text, rule.name, "effect"))
            course = list(self._course(part))
            interrupted |= firing not in made and any(isinstance(x, Event) for x in found + course)
            # A rule that acts twice to the same effect is told once.
            often = firing.nested or firing.rule in lens.repeating
            entries += [*(line for line in found if often or line not in entries), *course]
        return own, entries


def _capital(lens: Lens, text: str) -> str:
    board, cards = lens.model.board, lens.model.cards
    return sentence(
        text, {*(board.cells.members if board else ()), *(cards.members if cards else ())}
    )
