"""Plays matches on the workers, for one game or several, and makes their reports."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from heapq import merge
from itertools import islice, tee
from typing import Any, NamedTuple, TextIO, TypeAlias

from rulewright.analysis import spreadsheet
from rulewright.analysis.casting import Casting, audition
from rulewright.analysis.catalogue import Catalogue, catalogue, is_priced
from rulewright.analysis.charts import MOST_CHARTS, formula_for
from rulewright.analysis.jobs import Lost, packed
from rulewright.analysis.matches import Match
from rulewright.analysis.pilot import profile, scripted
from rulewright.analysis.plan import Request, Side, plans
from rulewright.analysis.reading import report
from rulewright.analysis.report import Report
from rulewright.analysis.tally import Tally, tally
from rulewright.analysis.trials import trial
from rulewright.analysis.workers import Results, hire
from rulewright.diagnostics.errors import usage
from rulewright.game import Game
from rulewright.game.internal import compiled

Progress: TypeAlias = Callable[[float], object]
_WORTH_A_PROCESS = 2e6  # of `Match.effort`: each must start, load the game and compile it


@dataclass
class Run:
    """A match, and what it has shown so far."""

    game: Game
    match: Match
    label: str = ""
    """Of its rows of CSV, if they stand among others'."""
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
    run: Run
    first: int
    games: int


@dataclass
class Study:
    """Workers, hired for as long as a question takes."""

    results: Results
    workers: int | None
    progress: Progress | None

    def sides(self, games: Sequence[Game], request: Request) -> list[Side]:
        for game in games:
            request.check(game)
            if len(request.charts) > MOST_CHARTS:
                raise usage(game.file, "chart", f"A report has at most {MOST_CHARTS} charts.")
            for formula in request.charts:
                formula_for(game, formula)
        profiles = self._ask([packed(game, profile) for game in games])
        return [Side(game, each, request) for game, each in zip(games, profiles, strict=True)]

    def casting(self, sides: Sequence[Side], needed: bool) -> Casting | None:
        """Unless it is `needed`, only a game with strategies or prices is worth the search."""
        side, model = sides[0], compiled(sides[0].game).model
        shared = [x for x in side.game.strategies if all(x in s.game.strategies for s in sides)]
        learns = needed or is_priced(model) or bool(shared and model.cards)
        if not (learns or shared):
            return None
        job = packed(side.game, audition, side.profile, side.practice * learns, shared)
        found: Casting = self._ask([job])[0]
        return found

    def reports(
        self, named: dict[str, Game], request: Request, csv: TextIO | None = None
    ) -> list[Report]:
        sides = self.sides(list(named.values()), request)
        catalogues: list[Catalogue | None] = [None] * len(sides)
        if request.components or request.focus:
            only = None if request.components else request.focus
            learns = request.agents is None or set(request.seats(sides[0].game)) != {"random"}
            found = self._ask([packed(x.game, catalogue, x.practice, learns, only) for x in sides])
            catalogues = [each if each.tested or request.components else None for each in found]
        casting = self.casting(sides, any(catalogues)) if request.agents is None else None
        if casting and (casting.is_needed or any(catalogues)):
            request = replace(request, agents=casting.agent)
        else:
            casting = None
        if any(catalogues) and request.ladder is None and request.ladder_games is None:
            request = replace(request, ladder=())  # which would take far longer than the question
        sides = [replace(side, request=request) for side in sides]
        if any(catalogues):
            sides = [self._paced(side) for side in sides]
        planned, several = plans(sides, request, catalogues), len(named) > 1
        runs = [
            [Run(plan.game, match, name * several) for match in plan.matches]
            for name, plan in zip(named, planned, strict=True)
        ]
        seats = seat_names(list(named.values()))
        if csv and request.rows:
            csv.write(spreadsheet.heading(seats, "side" * several))
        every, needed = [run for each in runs for run in each], [each[0] for each in runs]
        interrupted = self.play(every, needed, csv, len(seats))
        return [
            report(plan, [run.tally for run in each], request, interrupted, str(casting or ""))
            for plan, each in zip(planned, runs, strict=True)
        ]

    def play(
        self, runs: Sequence[Run], needed: Sequence[Run], csv: TextIO | None, seats: int
    ) -> bool:
        """Whether it was interrupted. That is raised instead, unless the `needed` have begun."""

        def packing(job: _Job) -> bytes:
            _, run, first, games = job
            if run.match.own:  # it only keeps its place in the queue
                return packed(run.game, bool)
            return packed(run.game, _function(run), run.match, first, games)

        sent, expected = tee(job for job in _jobs(runs) if not job.run.spent)
        total = sum(run.match.games * run.match.effort for run in runs)
        results = self.results(
            map(packing, sent), self.workers or max(int(total / _WORTH_A_PROCESS), 2)
        )
        try:
            for (_, run, first, games), found in zip(expected, results, strict=True):
                if run.spent:  # it was handed out early, which must not change the report
                    continue
                if run.match.own:
                    found = _function(run)(run.game, run.match, first, games)
                if csv and (rows := found.rows):
                    blanks = seats - len(run.game.players)
                    csv.write(spreadsheet.beside(run.label, rows, blanks) if run.label else rows)
                run.tally = run.tally.plus(found)
                if self.progress:
                    self.progress(sum(each.done for each in runs) / total)
        except (KeyboardInterrupt, Lost) as stop:
            if not all(run.tally.games for run in needed):
                raise
            if isinstance(stop, Lost):
                logging.getLogger("rulewright").warning("%s", stop)
            return True
        return False

    def _paced(self, side: Side) -> Side:
        agents = side.request.seats(side.game)
        if not set(agents) <= set(side.game.strategies):
            return side
        return replace(side, scripted=self._ask([packed(side.game, scripted, agents)])[0])

    def _ask(self, jobs: Sequence[bytes]) -> list[Any]:
        # One more than is waited for, so that a second worker compiles the game meanwhile.
        return list(islice(self.results([*jobs, jobs[0]], len(jobs)), len(jobs)))


@contextmanager
def studying(
    workers: int | None, scheduler: str | None, progress: Progress | None
) -> Iterator[Study]:
    with hire(workers, scheduler) as results:
        yield Study(results, workers, progress)


def seat_names(games: Sequence[Game]) -> list[str]:
    """The players' names, or `seat 1` and so on if the games do not agree on them."""
    longest = max((game.players for game in games), key=len)
    if all(game.players == longest[: len(game.players)] for game in games):
        return list(longest)
    return [f"seat {number}" for number in range(1, len(longest) + 1)]


def _function(run: Run) -> Callable[[Game, Match, int, int], Tally]:
    return trial if run.match.catalogue else tally


def _jobs(runs: Sequence[Run]) -> Iterator[_Job]:
    """All the matches advance together, so that an interrupted run has some of each."""

    def batches(run: Run) -> Iterator[_Job]:
        match, (turn, turns) = run.match, run.match.turn
        for first in range(0, match.games, match.batch):
            due = -1.0 if match.detailed and not first else (turn + first / match.games) / turns
            yield _Job(due, run, first, min(match.batch, match.games - first))

    return merge(*map(batches, runs), key=lambda job: job.due)
