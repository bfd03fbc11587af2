"""CSV: a row for each game, component, point of a chart, or setting that was tried."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from rulewright.analysis.matches import Match
from rulewright.analysis.records import Chart, ReportData, TuningData, measured
from rulewright.analysis.statistics import Estimate
from rulewright.game import Game
from rulewright.simulation import Batch

_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_MISREAD = re.compile(rf"true|false|{_MONTH}[-/ .]*[0-9].*", re.IGNORECASE)


def heading(players: Iterable[str], label: str) -> str:
    each = [f"{column}_{player}" for player in players for column in ("agent", "payoff", "score")]
    common = ["game", "moves", "cut_short", "ending", "winners", "opening", "lead_changes"]
    return _written([[label] * bool(label) + common + each])


def rows(game: Game, match: Match, batch: Batch) -> str:
    """What a game does not have, such as the payoffs of one cut short, is left blank."""
    lines = []
    for index, played in enumerate(batch):
        made = zip(played.moves, played.movers, strict=True)
        opening = next((str(game.move(move)) for move, mover in made if mover >= 0), "")
        line: list[object] = [
            played.number + 1,
            len(played.moves),
            int(played.cut_short),
            "" if played.ending is None else _text(game.rules[played.ending].name),
            _text(", ".join(game.players[seat] for seat in played.winners)),
            _text(opening),
            batch.lead_changes[index] if game.has_score else "",
        ]
        seated = match.seated(played.number)
        for agent, payoff, score in zip(seated, played.payoffs, played.scores, strict=True):
            line += [
                _text(agent),
                "" if played.cut_short else payoff,
                score if game.has_score else "",
            ]
        lines.append(line)
    return _written(lines)


def beside(side: str, lines: str, blanks: int) -> str:
    """The rows of one of several games, which may have fewer seats than another."""
    label = _written([[_text(side)]]).rstrip()
    return "".join(f"{label},{line}{',,,' * blanks}\r\n" for line in lines.split("\r\n")[:-1])


def findings(sides: Mapping[str, ReportData]) -> str:
    """A table with a row for each component, and one with a row for each point of each chart."""
    usage = "taken", "first_taken", "chances", "times_taken", "times_used"
    ends = [f"{name}{end}" for name in ("worth", "wins", "missed") for end in ("", "_low", "_high")]
    components: list[list[object]] = [["side", "name", "kind", "verdict", "unit", *ends, *usage]]
    points: list[list[object]] = [["side", "formula", "player", "turn", "mean", "low", "high"]]
    for side, report in sides.items():
        for x in measured(report):
            values = [*_ends(x.worth), *_ends(x.wins), *_ends(x.missed)]
            values += (_ends(getattr(x, name))[0] for name in usage)
            unit = report.trials and report.trials.unit
            components.append([side, x.name, x.kind, x.verdict, unit, *values])
        points += ([side, *row] for row in _points(report.charts or ()))
    first = int(len(sides) == 1)
    filled = [each for each in (components, points) if each[1:]] or [components]
    return "\r\n".join(_table(row[first:] for row in each) for each in filled)


def attempts(found: TuningData) -> str:
    ends = [f"{aim.goal}{end}" for aim in found.goals for end in ("", " low", " high")]
    rows = ([*x.settings.values(), *chain(*map(_ends, x.values)), x.miss] for x in found.tried)
    return _table([[*found.settings, *ends, "miss"], *rows])


def _points(charts: Iterable[Chart]) -> Iterator[Sequence[object]]:
    for chart in charts:
        for name, line in chart.series.items():
            yield from ([chart.formula, name, turn, *_ends(x)] for turn, x in enumerate(line, 1))


def _ends(each: Estimate | None) -> list[float | None]:
    return [each.value, each.low, each.high] if each else [None] * 3


def _table(lines: Iterable[Iterable[object]]) -> str:
    """Words stay words, a number has six figures, and None is a blank."""

    def cell(value: object) -> object:
        if isinstance(value, float):
            return f"{value:z.6g}"
        return _text(value) if isinstance(value, str) else value

    return _written(map(cell, line) for line in lines)


def _text(words: str) -> str:
    """An apostrophe keeps a spreadsheet from taking it for a formula, a date or a number."""
    words = " ".join(words.split())
    safe = (words[:1].isalpha() and not _MISREAD.fullmatch(words)) or _PLAIN_NUMBER.fullmatch(words)
    return words if safe or not words else f"'{words}"


def _written(lines: Iterable[Iterable[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream).writerows(lines)
    return stream.getvalue()
