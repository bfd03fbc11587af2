"""The tables on components, charts, tournaments and tunings, for terminal and page alike."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulewright.analysis.figures import counted, figure, shown_value, span, target
from rulewright.analysis.measures import Topic
from rulewright.analysis.records import (
    Appraisal,
    Chart,
    ReportData,
    TournamentData,
    Trials,
    TuningData,
    measured,
)
from rulewright.analysis.statistics import Estimate
from rulewright.analysis.verdicts import STAPLE

_SAMPLES = 6
_SPARKS, _SPARK_WIDTH = "▁▂▃▄▅▆▇█", 20
_UNITS = {
    "points": "points of lead at the end",
    "wins": "share of the wins",
    "payoff": "payoff",
}


class Panel(NamedTuple):
    key: str
    title: str
    note: str
    rows: list[list[str]]
    """The first holds the headings."""
    aligned: str
    plot: Topic | Chart | None = None


def of_report(report: ReportData) -> Iterator[Panel]:
    if (every := measured(report)) and report.trials:
        yield from _worths(every, report.trials)
        note = (
            "In ordinary games: how many players take it, the round in which they first do, and "
            "how often in a game one player could take it, takes it and uses it."
        )
        rows = [
            [
                x.name,
                _short(x.taken, True),
                *map(_short, (x.first_taken, x.chances, x.times_taken, x.times_used)),
            ]
            for x in every
            if x.taken
        ]
        if rows:
            headings = ["", "players", "round", "chances", "taken", "used"]
            yield Panel("taken", "How often, and when", note, [headings, *rows], "<>>>>>")
    yield from of_charts(report.charts)


def _worths(every: Sequence[Appraisal], trials: Trials) -> Iterator[Panel]:
    """Staples and kinds of move stand apart, since they would dwarf a bargain."""
    percent, both = trials.unit == "wins", trials.unit != "wins"
    note = (
        f"What a player who has it gains on one who is barred from it, in "
        f"{_UNITS[trials.unit]}, over {counted(trials.games, 'pair')} of games with the same "
        "luck. The ranges all hold together, 95 times in 100."
    )
    things = [each for each in every if each.kind != "move"]
    for key, title, some in (
        ("components", "What each is worth", [x for x in things if x.verdict != STAPLE]),
        ("staples", "What the staples are worth", [x for x in things if x.verdict == STAPLE]),
        ("moves", "What each kind of move is worth", [x for x in every if x.kind == "move"]),
    ):
        some.sort(key=lambda each: -(each.worth.value or 0))
        rows = [
            [
                x.name, figure(x.worth, percent, True), _range(x.worth, percent, True),
                figure(x.wins, True, True) * both,
                f"with {x.partner}" if x.partner else x.verdict or "",
            ]
            for x in some
        ]  # fmt: skip
        if rows:
            plot = Topic("", "", "", {x.name: x.worth for x in some}, percent, 0)
            rows.insert(0, ["", "worth", "", "wins" * both, ""])
            yield Panel(key, title, note, rows, "<><><", plot)
            note = ""


def of_charts(charts: Sequence[Chart] | None, side: str = "") -> Iterator[Panel]:
    for number, chart in enumerate(charts or ()):
        values = [each.value or 0 for line in chart.series.values() for each in line]
        low, reach = min(values), max(values) - min(values) or 1
        turns, fine = (_spaced(len(chart.playing), most) for most in (_SAMPLES, _SPARK_WIDTH))
        rows = [
            [
                name,
                *(_short(line[turn]) for turn in turns),
                "".join(_SPARKS[round(((line[t].value or 0) - low) / reach * 7)] for t in fine),
            ]
            for name, line in chart.series.items()
        ]
        rows.append(["games going on", *(f"{chart.playing[turn]:.0%}" for turn in turns), ""])
        note = (
            "Its mean as each of a player's turns begins. A game that is over keeps its last value."
        )
        rows.insert(0, ["turn", *(str(turn + 1) for turn in turns), ""])
        yield Panel(
            f"chart-{side and side + '-'}{number + 1}",
            f"{chart.formula} over time{side and ': ' + side}", note, rows,
            f"<{'>' * len(turns)}<", chart,
        )  # fmt: skip


def of_tournament(found: TournamentData) -> Iterator[Panel]:
    percent, seats = found.measure == "share", len(found.players)
    what = {"share": "Share of the wins", "payoff": "Mean payoff", "score": "Mean score"}[
        found.measure
    ]
    even = None
    if found.pairings:
        what, even = (what, 1 / seats) if percent else (f"{what} above the table's average", 0.0)
    rows = [
        [
            f"{place} {name}",
            figure(each, percent),
            _range(each, percent),
            str(len(found.beats[name])),
        ]
        for place, (name, each) in enumerate(found.standings.items(), 1)
    ]
    how = "over all its pairings" if found.pairings else "playing every seat"
    plot = Topic("", "", "", found.standings, percent, even)
    rows.insert(0, ["", "result", "", "beats"])
    yield Panel("standings", "Standings", f"{what}, {how}.", rows, "<><>", plot)
    if found.pairings:
        cells = {
            (x.agent, x.against): figure(x.result, percent)
            + " *"[x.against in found.beats[x.agent]]
            for x in found.pairings
        }
        rows = [
            [f"{place} {name}", *(cells.get((name, other), "") for other in found.agents)]
            for place, name in enumerate(found.agents, 1)
        ]
        note = (
            f"{what} for the row's agent, taking each seat in turn, with the column's in "
            f"{'the other' if seats == 2 else 'all the others'}. A * marks a win beyond noise."
        )
        rows.insert(0, ["against", *(f"{place} " for place in range(1, len(rows) + 1))])
        yield Panel("pairings", "Each against each", note, rows, "<" + ">" * len(found.agents))
    yield from of_charts(found.charts)


def of_tuning(found: TuningData) -> Iterator[Panel]:
    for number, aim in enumerate(found.goals):
        values = {
            ", ".join(map(shown_value, each.settings.values())): each.values[number]
            for each in sorted(found.tried, key=lambda each: _order([*each.settings.values()]))
        }
        pick = ", ".join(map(shown_value, found.settings.values()))
        known = {name: each for name, each in values.items() if each}
        rows = [
            [
                name,
                figure(x, aim.percent) if x else "–",
                _range(x, aim.percent) if x else "",
                "picked" * (name == pick),
            ]
            for name, x in values.items()
        ]
        note = f"In the search: {aim.measure}, where {target(aim)} is wanted."
        middle = None if aim.low is None or aim.high is None else (aim.low + aim.high) / 2
        plot = Topic(
            "", "", "", known, aim.percent, aim.high or aim.low if middle is None else middle
        )
        rows.insert(0, [", ".join(found.settings), "", "", ""])
        yield Panel(f"goal-{number + 1}", aim.goal, note, rows, "<><<", plot)


def _order(values: Sequence[object]) -> list[tuple[int, str]]:
    return [(each, "") if isinstance(each, int) else (0, str(each)) for each in values]


def _spaced(count: int, most: int) -> list[int]:
    return sorted({round(step * (count - 1) / (most - 1)) for step in range(most)})


def _range(each: Estimate, percent: bool, signed: bool = False) -> str:
    return f"({ends})" if (ends := span(each, percent, signed)) else ""


def _short(each: Estimate | None, percent: bool = False) -> str:
    if not each or each.value is None:
        return "–"
    return f"{each.value:.0%}" if percent else f"{each.value:z,.{int(abs(each.value) < 1000)}f}"
