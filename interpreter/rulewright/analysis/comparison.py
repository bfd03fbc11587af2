"""What `compare` and `sweep` find: each side's measures, against those of the first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from rulewright.analysis.catalogue import identifier
from rulewright.analysis.figures import counted, figure
from rulewright.analysis.findings import fairness
from rulewright.analysis.jobs import MOST_GAMES
from rulewright.analysis.measures import OF_COMPONENTS, Topic, compared_topics
from rulewright.analysis.records import ComparisonData, Measure, is_cooperative
from rulewright.analysis.report import Report
from rulewright.analysis.statistics import Estimate, difference, side
from rulewright.analysis.verdicts import amount
from rulewright.diagnostics.report import listing

_MOST_TOLD = 3
_LESSER = "shares", "rules", "worth", "taken"
_BESIDE_COMPONENTS = "payoffs", "scores", "course", "comebacks", "endings", "skill"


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


def compared(
    sides: list[str], reports: list[Report], seats: Sequence[str], focus: frozenset[str]
) -> Comparison:
    """`focus` has the components whose rows differ."""
    listed = [compared_topics(report, seats) for report in reports]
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
    # The few measures of components share half the risk, so that the many others cannot drown them.
    families = Counter[bool]()
    for (key, _), (first, *rest) in table.items():
        families[key in OF_COMPONENTS] += sum(bool(first and other) for other in rest)
    measures = []
    for (key, name), values in table.items():
        first, tests = values[0], families[key in OF_COMPONENTS] * len(+families)
        gaps = [None, *(first and each and difference(first, each, tests) for each in values[1:])]
        beyond = [bool(gap and side(gap, 0)) for gap in gaps]
        measures.append(Measure(key, name, values, gaps, beyond))

    found = Comparison(sides, [], families.total(), measures, reports)
    return replace(found, findings=list(_findings(found, kinds, focus)))


def _alike(topic: Topic, other: Topic) -> bool:
    """A share of the wins cannot be set against a payoff."""
    return (topic.key, topic.percent) == (other.key, other.percent)


def _findings(found: Comparison, kinds: dict[str, Topic], focus: frozenset[str]) -> Iterator[str]:
    sides, reports = found.sides, found.reports
    if any(report.interrupted for report in reports):
        yield f"Stopped early, after {counted(min(r.games for r in reports), 'game')} a side."
    if components := [*_components(found, focus)]:
        yield from (*components, _fairness(found))
        changed = (each for each in found.measures if any(each.beyond_noise))
        if others := [_subject(each) for each in changed if each.topic in _BESIDE_COMPONENTS]:
            yield f"These also change beyond noise: {listing(others)}."
        return
    yield from _differences(found, kinds)
    for label, report in zip(sides, reports, strict=True):
        if sentence := next(fairness(report), None):
            yield f"{label}: {sentence[0].lower()}{sentence[1:]}"


def _components(found: Comparison, focus: frozenset[str]) -> Iterator[str]:
    unit = next((report.trials.unit for report in found.reports if report.trials), "wins")
    measures = {(each.topic, each.name): each for each in found.measures}
    for (topic, name), worth in measures.items():
        if topic != OF_COMPONENTS[unit == "wins"] or identifier(name) not in focus:
            continue
        amounts = (amount(each, unit, False) if each else "nothing" for each in worth.values)
        worths = listing(map("{} with {}".format, amounts, found.sides), most=MOST_GAMES)
        sure = "is" if any(worth.beyond_noise) else "is not"
        told = f"`{name}` is worth {worths}. The change {sure} beyond noise."
        if taken := measures.get(("taken", name)):
            parts = (f"{each.value if each else 0:.0%}" for each in taken.values)
            told += f" It is taken by {listing(parts, 'and then', MOST_GAMES)} of players."
        yield told


def _fairness(found: Comparison) -> str:
    key = "wins" if is_cooperative(found.reports[0]) else "shares"
    shares = [each for each in found.measures if each.topic == key and all(each.values)]
    moved = next((each for each in shares if any(each.beyond_noise)), None)
    seat = moved or shares[0]
    values = listing(
        (figure(value, True) for value in seat.values if value), "and then", MOST_GAMES
    )
    verdict = "changes" if moved else "does not change beyond noise"
    if key == "wins":
        return f"How often the game is won {verdict}: {values}."
    return f"Fairness {verdict}: {seat.name} takes {values} of the wins."


def _differences(found: Comparison, kinds: dict[str, Topic]) -> Iterator[str]:
    sides = found.sides
    for index, label in list(enumerate(sides))[1:]:
        lead = f"From {sides[0]} to {label}"
        changed = [measure for measure in found.measures if measure.beyond_noise[index]]
        if not changed:
            yield f"{lead}, nothing differs beyond noise."
            continue
        # One measure from each topic, so that a change of winner does not crowd out the rest.
        leading = {m.topic: m for m in reversed(changed) if m.topic not in _LESSER}
        leading = leading or {"": changed[0]}
        parts = [
            _change(measure, index, kinds[measure.topic].percent)
            for measure in sorted(leading.values(), key=found.measures.index)[:_MOST_TOLD]
        ]
        count = f"{counted(len(changed), 'measure')} {'differ' + 's' * (len(changed) == 1)}"
        yield f"{lead}, {count} beyond noise: {'; '.join(parts)}."


_SUBJECTS = {
    "shares": "{}'s share", "payoffs": "{}'s payoff", "scores": "{}'s score",
    "endings": "ending by `{}`", "rules": "times a game that `{}` fires",
    "strong_play": "{}'s result under stronger play", "openings": "the result after `{}`",
    "choices": "the result after `{}`", "worth": "the worth of `{}`",
    "worth_in_wins": "the worth of `{}` in wins", "taken": "players who take `{}`",
}  # fmt: skip


def _subject(measure: Measure) -> str:
    return _SUBJECTS.get(measure.topic, "{}").format(measure.name)


def _change(measure: Measure, index: int, percent: bool) -> str:
    before, after = measure.values[0], measure.values[index]
    assert before and after
    return f"{_subject(measure)}, {figure(before, percent)} to {figure(after, percent)}"
