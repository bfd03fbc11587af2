"""Plays every match for one game or several, and makes their reports."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import merge
from itertools import islice, tee
from typing import NamedTuple, TextIO, TypeAlias

from rulewright.analysis import spreadsheet
from rulewright.analysis.jobs import Lost, packed
from rulewright.analysis.matches import Match
from rulewright.analysis.pilot import profile
from rulewright.analysis.plan import Request, plans
from rulewright.analysis.reading import report
from rulewright.analysis.report import Report
from rulewright.analysis.tally import Tally, tally
from rulewright.analysis.workers import hire
from rulewright.game import Game

Progress: TypeAlias = Callable[[float], object]
_WORTH_A_PROCESS = 2e6  # of `Match.effort`: each must start, load the game and compile it


@dataclass
class _Run:
    """A match, and what it has shown so far."""

    side: int
    match: Match
    tally: Tally = field(default_factory=Tally)

    @property
    def spent(self) -> bool:
        return self.match.most_plies is not None and self.tally.plies > self.match.most_plies

    @property
    def done(self) -> float:
        return self.match.effort * (self.match.games if self.spent else self.tally.games)


class _Job(NamedTuple):
    due: float
    """How far through its match it comes."""
    run: _Run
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
    seats, interrupted = seat_names(games), False
    with hire(workers, scheduler) as results:
        # One more than is waited for, so that a second worker compiles the game meanwhile.
        pilots = (packed(game, profile) for game in (*games, games[0]))
        profiles = list(islice(results(pilots, len(games)), len(games)))
        planned = plans(games, profiles, request)
        runs = [[_Run(side, match) for match in plan.matches] for side, plan in enumerate(planned)]
        every = [run for each in runs for run in each]
        sent, expected = tee(job for job in _jobs(every) if not job.run.spent)
        work = (packed(games[j.run.side], tally, j.run.match, j.first, j.games) for j in sent)
        total = sum(run.match.games * run.match.effort for run in every)
        useful = workers or max(int(total / _WORTH_A_PROCESS), 2)
        if csv:
            csv.write(spreadsheet.heading(seats, len(games) > 1))
        try:
            for (_, run, _, _), found in zip(expected, results(work, useful), strict=True):
                if run.spent:  # it was handed out early, which must not change the report
                    continue
                rows, blanks = found.rows, len(seats) - len(games[run.side].players)
                if csv and rows:
                    csv.write(
                        spreadsheet.beside(names[run.side], rows, blanks) if names[1:] else rows
                    )
                run.tally = run.tally.plus(found)
                if progress:
                    progress(sum(each.done for each in every) / total)
        except (KeyboardInterrupt, Lost) as stop:
            if not all(each[0].tally.games for each in runs):
                raise
            if isinstance(stop, Lost):
                logging.getLogger("rulewright").warning("%s", stop)
            interrupted = True
    return [
        report(plan, [run.tally for run in each], request.seed, interrupted)
        for plan, each in zip(planned, runs, strict=True)
    ]


def seat_names(games: Sequence[Game]) -> list[str]:
    """The players' names, or `seat 1` and so on if the games do not agree on them."""
    longest = max((game.players for game in games), key=len)
    if all(game.players == longest[: len(game.players)] for game in games):
        return list(longest)
    return [f"seat {number}" for number in range(1, len(longest) + 1)]


def _jobs(runs: Sequence[_Run]) -> Iterator[_Job]:
    """All the matches advance together, so that an interrupted run has some of each."""

    def batches(run: _Run) -> Iterator[_Job]:
        match = run.match
        for first in range(0, match.games, match.batch):
            due = -1.0 if match.detailed and not first else first / match.games
            yield _Job(due, run, first, min(match.batch, match.games - first))

    return merge(*map(batches, runs), key=lambda job: job.due)
