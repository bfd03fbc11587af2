"""Plays every match for one game or several, and makes their reports."""

from collections.abc import Callable, Iterator, Sequence
from heapq import merge
from itertools import tee
from typing import NamedTuple, TextIO, TypeAlias

from rulewright.analysis import spreadsheet
from rulewright.analysis.jobs import packed
from rulewright.analysis.matches import Match
from rulewright.analysis.pilot import profile
from rulewright.analysis.plan import Plan, Request, plans
from rulewright.analysis.reading import report
from rulewright.analysis.report import Report
from rulewright.analysis.tally import Tally, tally
from rulewright.analysis.workers import hire
from rulewright.game import Game

Progress: TypeAlias = Callable[[float], object]


class _Job(NamedTuple):
    due: float
    """How far through its match it comes."""
    side: int
    place: int
    """Among the side's matches."""
    first: int
    games: int


def study(
    sides: dict[str, Game],
    request: Request,
    workers: int | None,
    scheduler: str | None,
    csv: TextIO | None,
    progress: Progress | None,
) -> list[Report]:
    games, names = list(sides.values()), list(sides)
    for game in games:
        request.check(game)
    seats = seat_names(games)
    with hire(workers, scheduler) as results:
        planned = plans(games, list(results(packed(game, profile) for game in games)), request)
        matches = [plan.matches for plan in planned]
        tallies = [[Tally() for _ in each] for each in matches]
        done, total = 0.0, sum(match.games * match.effort for each in matches for match in each)
        sent, expected = tee(_jobs(planned))
        work = (
            packed(games[j.side], tally, matches[j.side][j.place], j.first, j.games) for j in sent
        )
        if csv:
            csv.write(spreadsheet.heading(seats, len(games) > 1))
        try:
            for job, found in zip(expected, results(work), strict=True):
                rows, blanks = found.rows, len(seats) - len(games[job.side].players)
                if csv and rows:
                    csv.write(
                        spreadsheet.beside(names[job.side], rows, blanks) if names[1:] else rows
                    )
                tallies[job.side][job.place] = tallies[job.side][job.place].plus(found)
                done += job.games * matches[job.side][job.place].effort
                if progress:
                    progress(min(done / total, 1.0))
        except KeyboardInterrupt:
            if not all(each[0].games for each in tallies):
                raise
    return [report(plan, each, request.seed) for plan, each in zip(planned, tallies, strict=True)]


def seat_names(games: Sequence[Game]) -> list[str]:
    """The players' names, or `seat 1` and so on if the games do not agree on them."""
    longest = max((game.players for game in games), key=len)
    if all(game.players == longest[: len(game.players)] for game in games):
        return list(longest)
    return [f"seat {number}" for number in range(1, len(longest) + 1)]


def _jobs(planned: Sequence[Plan]) -> Iterator[_Job]:
    """All the matches advance together, so that an interrupted run has some of each."""

    def batches(side: int, place: int, match: Match) -> Iterator[_Job]:
        for first in range(0, match.games, match.batch):
            due = first / match.games if first or place else -1.0
            yield _Job(due, side, place, first, min(match.batch, match.games - first))

    each = ((s, p, m) for s, plan in enumerate(planned) for p, m in enumerate(plan.matches))
    return merge(*(batches(*match) for match in each))
