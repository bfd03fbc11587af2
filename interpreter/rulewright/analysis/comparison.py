"""What `compare` and `sweep` find: each side's measures, against those of the first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from rulewright.analysis.figures import counted, figure
from rulewright.analysis.findings import fairness
from rulewright.analysis.measures import Topic, topics
from rulewright.analysis.records import ComparisonData, Measure
from rulewright.analysis.report import Report
from rulewright.analysis.statistics import Estimate, difference, side

_MOST_TOLD = 3


@dataclass(frozen=True, repr=False)
class Comparison(ComparisonData):
    reports: list[Report]

    def text(self, width: int = 80) -> str:
        """Tables, for a terminal."""
        from rulewright.analysis.presentation import terminal

        return terminal.comparison(self, width)

    def html(self) -> str:
        """One self-contained page, with plots and heat maps."""
        from rulewright.analysis.presentation import page

        return page.comparison(self)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Comparison of {' and '.join(self.sides)}>"


def compared(sides: list[str], reports: list[Report], seats: Sequence[str]) -> Comparison:
    listed = [topics(report, seats) for report in reports]
    kinds: dict[str, Topic] = {}
    for topic in chain(*listed):
        kinds.setdefault(topic.key, topic)
    table: dict[tuple[str, str], list[Estimate | None]] = {}
    for key in kinds:
        for index, each in enumerate(listed):
            for name, value in (
                row for t in each if _alike(t, kinds[key]) for row in t.rows.items()
            ):
                table.setdefault((key, name), [None] * len(sides))[index] = value
    tests = sum(bool(first and other) for first, *rest in table.values() for other in rest)
    measures = []
    for (key, name), values in table.items():
        first = values[0]
        gaps = [None, *(first and each and difference(first, each, tests) for each in values[1:])]
        beyond = [bool(gap and side(gap, 0)) for gap in gaps]
        measures.append(Measure(key, name, values, gaps, beyond))

    found = Comparison(sides, [], tests, measures, reports)
    return replace(found, findings=list(_findings(found, kinds)))


def _alike(topic: Topic, other: Topic) -> bool:
    """A share of the wins cannot be set against a payoff."""
    return (topic.key, topic.percent) == (other.key, other.percent)


def _findings(found: Comparison, kinds: dict[str, Topic]) -> Iterator[str]:
    sides, reports = found.sides, found.reports
    if any(report.interrupted for report in reports):
        yield f"Stopped early, after {counted(min(r.games for r in reports), 'game')} a side."
    for index, label in list(enumerate(sides))[1:]:
        lead = f"From {sides[0]} to {label}"
        changed = [measure for measure in found.measures if measure.beyond_noise[index]]
        if not changed:
            yield f"{lead}, nothing differs beyond noise."
            continue
        # One measure from each topic, so that a change of winner does not crowd out the rest.
        leading = {m.topic: m for m in reversed(changed) if m.topic != "shares"} or {"": changed[0]}
        parts = [
            _change(measure, index, kinds[measure.topic].percent)
            for measure in sorted(leading.values(), key=found.measures.index)[:_MOST_TOLD]
        ]
        count = f"{counted(len(changed), 'measure')} {'differ' + 's' * (len(changed) == 1)}"
        yield f"{lead}, {count} beyond noise: {'; '.join(parts)}."
    for label, report in zip(sides, reports, strict=True):
        if sentence := next(fairness(report), None):
            yield f"{label}: {sentence[0].lower()}{sentence[1:]}"


_SUBJECTS = {
    "shares": "{}'s share", "payoffs": "{}'s payoff", "scores": "{}'s score",
    "endings": "ending by `{}`", "rules": "times a game that `{}` fires",
    "strong_play": "{}'s result under stronger play", "openings": "the result after `{}`",
    "choices": "the result after `{}`",
}  # fmt: skip


def _change(measure: Measure, index: int, percent: bool) -> str:
    before, after = measure.values[0], measure.values[index]
    assert before and after
    subject = _SUBJECTS.get(measure.topic, "{}").format(measure.name)
    return f"{subject}, {figure(before, percent)} to {figure(after, percent)}"
