"""Cuts the trace of a move into stretches, each of which is one rule's doing.

A rule that acts in the middle of another's steps notes its end as well as its beginning, and the
two are matched as brackets are, with a stack. A pause cuts a trace anywhere, so an end may have no
beginning: what follows it is then put down to the rule that the trace began in.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.runtime.reference.machine import Fired, Said

Slots = tuple[int, ...]


class Passed(NamedTuple):
    """A position on the way through a rule."""

    slots: Slots


Trace = Sequence[Fired | Said | Passed]


@dataclass(eq=False)
class Firing:
    """One time that a rule acted."""

    rule: int
    nested: bool = False
    """It was seen to end, so it had interrupted some other rule."""
    spoke: bool = False


class Stretch(NamedTuple):
    firing: Firing
    then: Slots
    now: Slots
    marks: list[Said | Passed]

    @property
    def said(self) -> list[Said]:
        return [each for each in self.marks if isinstance(each, Said)]

    def through(self, later: "Stretch") -> "Stretch":
        return self._replace(now=later.now, marks=[*self.marks, *later.marks])


def stretches(
    trace: Trace, first: Firing, before: Slots = (), after: Slots = (), caller: Firing | None = None
) -> list[Stretch]:
    """If a `caller` is given, it takes the place of `first` once that has ended."""
    found, stack = [Stretch(first, before, after, [])], [first]
    for event in trace:
        if not isinstance(event, Fired):
            found[-1].marks.append(event)
            stack[-1].spoke |= isinstance(event, Said)
            continue
        if event.ends:
            begun = (at for at in range(1, len(stack)) if stack[at].rule == event.rule)
            if at := max(begun, default=0):
                stack[at].nested = True
            elif caller and event.rule == first.rule:
                stack[0] = caller
            del stack[at or 1 :]
        else:
            stack.append(Firing(event.rule))
        last = found[-1]
        idle = last.firing.nested and not last.said and last.then == event.slots
        if idle and found[-2].firing is stack[-1]:
            found.pop()  # it changed nothing, as is so of every rule that adjusts a formula
            found[-1] = found[-1]._replace(now=after)
            continue
        found[-1] = last._replace(now=event.slots)
        found.append(Stretch(stack[-1], event.slots, after, []))
    return found


def joined(parts: Sequence[Stretch], shows: Callable[[Stretch], bool]) -> list[Stretch]:
    """Leaves out the stretches of which nothing shows, and joins those that then meet. A rule that
    interrupted none keeps its first, since it may be news that it acted at all."""
    kept, seen = list[Stretch](), set[Firing]()
    for part in parts:
        if kept and kept[-1].firing is part.firing:
            kept[-1] = kept[-1].through(part)
        elif part.said or not (part.firing.nested or part.firing in seen) or shows(part):
            kept.append(part)
        seen.add(part.firing)
    return kept
