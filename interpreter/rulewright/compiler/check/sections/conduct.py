"""The clauses that the table enforces: `undo`, `clock` and `seats`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rulewright.compiler.check.sections.setting import counts_in
from rulewright.compiler.model.declarations import Clock, Conduct
from rulewright.compiler.source.document import Document, RuleSource
from rulewright.diagnostics.errors import error, usage
from rulewright.diagnostics.notes import Notes

_SECONDS = {"s": 1, "m": 60, "h": 3600}
_TIME = re.compile(
    r"([0-9]{1,6}(?:\.[0-9]+)?) *(?:(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:ours?)?)?"
)


def seat_count(document: Document, counts: range, count: int) -> int:
    """Refuses a number of players, citing the rule that does if there is one."""
    cited = ""
    for rule in document.rules:
        if "seats" in rule.clauses:
            if counts_in(rule.clauses.text("seats")) != counts:
                message = f"`players` allows {_spoken(counts)}, and this rule says otherwise."
                raise error(rule.clauses["seats"].span, "wrong-value", message)
            cited = f" Rule {rule.name.value}: {rule.clauses.word('text')}"
    if isinstance(count, bool) or not isinstance(count, int) or count not in counts:
        message = f"This game is for {_spoken(counts)}, not {count}.{cited}"
        raise usage(document.file, "player-count", message)
    return count


def _spoken(counts: range) -> str:
    word = "to" if counts.step == 1 else "or"
    number = f"{counts[0]} {word} {counts[-1]}" if len(counts) > 1 else counts[0]
    return f"{number} player{'s' * (counts[-1] > 1)}"


def note_rivals(rules: Sequence[RuleSource], notes: Notes) -> None:
    """The last `clock` or `undo` holds. That is no surprise from a variant, or where an option
    makes an exception to an earlier rule."""
    for key in ("clock", "undo"):
        for first, then in pairwise(rule for rule in rules if key in rule.clauses):
            at = then.clauses.key(key).span
            if "with" in then.clauses or at.file != first.clauses.key(key).span.file:
                continue
            if _setting(first, key) != _setting(then, key):
                message = (
                    f"A game has only one `{key}`, so this one replaces that of "
                    f"`{first.name.value}`. Remove one, or give this one a `with`."
                )
                notes.warn(at, "duplicate-key", message)


def _setting(rule: RuleSource, key: str) -> object:
    alone = read(Conduct(), rule)
    return (
        alone.clock and (alone.clock.seconds, alone.clock.late)
        if key == "clock"
        else not alone.no_undo
    )


def read(conduct: Conduct, rule: RuleSource) -> Conduct:
    clauses = rule.clauses
    if "undo" in clauses:
        conduct = replace(conduct, no_undo=None if clauses.flag("undo") else rule.name.value)
    if "clock" in clauses:
        clock = clauses.section("clock")
        time = _TIME.fullmatch(clock.word("per_move").lower())
        if not time or not float(time[1]):
            raise error(
                clock["per_move"].span, "wrong-value", "A time is like `30s`, `2m` or `1h`."
            )
        seconds = float(time[1]) * _SECONDS[time[3] or time[4] or "s"]
        return replace(conduct, clock=Clock(rule.name.value, seconds, clock.word("late", "warn")))
    return conduct
