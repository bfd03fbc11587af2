"""`tune`: searches options and table cells toward goals, and confirms its pick on fresh games.

The best of many noisy tries looks better than it is. So the leaders are played again to choose
among them, and the figures that are reported come from a third set of games, which chose nothing.
"""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf, prod
from pathlib import Path, PurePath

from rulewright.analysis.catalogue import identifier, is_priced
from rulewright.analysis.figures import counted, setting, stated, target
from rulewright.analysis.goals import Goal
from rulewright.analysis.grid import Grid, Point, miss
from rulewright.analysis.jobs import Lost
from rulewright.analysis.plan import Request, Side
from rulewright.analysis.records import Aim, Attempt, TuningData, game_of
from rulewright.analysis.statistics import Estimate, difference, side
from rulewright.analysis.study import Study
from rulewright.analysis.tournaments import entered, held
from rulewright.analysis.variants import reloaded, written
from rulewright.compiler.model.declarations import OptionValue
from rulewright.core.operations import hash_combine
from rulewright.diagnostics.errors import usage
from rulewright.diagnostics.report import listing, nearest
from rulewright.game import Game
from rulewright.game.internal import compiled

_SEARCH, _FINAL, _FRESH = range(3)
_LEARNERS, _THRIFT = (3, 4, 6), (0.15, 0.3, 0.6)
_FINALISTS = 3
_STRENGTHS, _THOUGHT = (1000, 200, 50), 30_000  # the most work in one game of the computer's
_FEWEST_GAMES = 100, 200, 400  # for each stage, where seats are judged
_BUNDLED = "<bundled>/"


@dataclass(frozen=True, repr=False)
class Tuning(TuningData):
    def variant_at(self, file: str | os.PathLike[str]) -> str:
        """The text of `variant`, for saving under this name in any folder."""
        return _variant(game_of(self), Path(file).parent)

    def text(self, width: int = 80) -> str:
        """Tables, for a terminal."""
        from rulewright.analysis.presentation import terminal

        return terminal.tuning(self, width)

    def html(self) -> str:
        """One self-contained page, with plots."""
        from rulewright.analysis.presentation import page

        return page.tuning(self)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Tuning of {self.title}: {self.settings}>"


class Tuner:
    def __init__(
        self, study: Study, game: Game, axes: Mapping[str, Sequence[OptionValue]],
        goals: Sequence[Goal], request: Request,
    ) -> None:  # fmt: skip
        self._study, self._progress = replace(study, progress=None), study.progress
        self._game, self._axes, self._goals = game, axes, goals
        focus = frozenset(identifier(x) for g in goals if g.kind == "worth" for x in g.names)
        self._request = replace(request, ladder=(), focus=focus)
        self._values: dict[Point, list[Estimate | None]] = {}
        self._done, self._expected = 0, 1

    def run(self, tries: int) -> Tuning:
        game, sizes = self._game, [len(values) for values in self._axes.values()]
        self._check_names()
        table = self._study.sides([game], self._request)[0]
        self._check_rivals(table)
        if self._request.agents is None and any(each.kind != "level" for each in self._goals):
            self._request = replace(self._request, agents=self._competent(table))
        grid = Grid(sizes, tuple(self._start(name) for name in self._axes))
        self._expected = min(prod(sizes), tries, 8 * len(sizes)) + 2 * _FINALISTS + 6
        before = after = list[Estimate | None]([None] * len(self._goals))
        interrupted, pick = False, None
        try:
            grid.search(lambda point: self._try(point, _SEARCH), tries)
            finals = Grid(sizes, grid.start)
            for point in grid.ranked()[:_FINALISTS] if grid.ranked()[1:] else ():
                finals.tried[point] = grid.tried[point] = self._try(point, _FINAL)
            pick = (finals.ranked() or grid.ranked())[0]
            after = self._measure(self._at(pick), _FRESH)
            unchanged = all(self._current(n) == v for n, v in self._settings(pick).items())
            before = after if unchanged else self._measure(game, _FRESH)
        except (KeyboardInterrupt, Lost) as stop:
            if not grid.tried:
                raise
            if isinstance(stop, Lost):
                logging.getLogger("rulewright").warning("%s", stop)
            interrupted = True
        order = list(dict.fromkeys([*filter(None, [pick]), *grid.ranked()]))
        aims = [_aim(*each) for each in zip(self._goals, before, after, strict=True)]
        picked = self._at(order[0])
        found = Tuning(
            game.name, game.title, dict(zip(game.players, self._request.seats(game), strict=True))
            if self._request.agents else {},
            self._request.seed, interrupted, [], all(aim.reached for aim in aims),
            self._settings(order[0]), aims,
            [Attempt(self._settings(p), self._values[p], miss(grid.tried[p])) for p in order],
            prod(sizes), _variant(picked, Path(picked.file).parent), picked,
        )  # fmt: skip
        return replace(found, findings=[*_findings(found), *self._advice(found)])

    def _advice(self, found: Tuning) -> Iterator[str]:
        missed = [
            (x.before, x.after) for x in found.goals if x.before and x.after and not x.reached
        ]
        if not missed:
            return
        if not any(side(difference(*each, 1), 0) for each in missed):
            yield (
                "That is no nearer than the game as it stands, beyond noise. Try other values, or "
                "vary something else."
            )
            return
        for name, value in found.settings.items():
            values = self._axes[name]
            at_end = type(value) is int and value in (values[0], values[-1])
            if at_end and "." in name and value != self._current(name):
                yield f"The values that you gave `{name}` end at {value}, so try going further."

    def _check_names(self) -> None:
        model = compiled(self._game).model
        known = [*(x for d in model.domains for x in d.named), *(m.name for m in model.moves)]
        for name in (name for each in self._goals if each.kind == "worth" for name in each.names):
            if identifier(name) not in map(identifier, known):
                hint = f" Did you mean `{guess}`?" if (guess := nearest(name, known)) else ""
                message = f"There is no card, row, unit or move called `{name}`.{hint}"
                raise usage(self._game.file, "goal", message)

    def _check_rivals(self, table: Side) -> None:
        for each in self._goals:
            why = ""
            if each.kind in ("even", "level") and table.profile.cooperative:
                why = "the players are not rivals"
            elif each.kind == "level" and len(each.names or self._game.strategies) < 2:
                why = "it has fewer than two strategies. Name agents, as in `level:A,B`"
            if why:
                raise usage(
                    self._game.file, "goal", f"`{each.text}` does not suit this game: {why}."
                )

    def _competent(self, table: Side) -> str:
        """What is fair between random players need not be between good ones."""
        seats, model = len(table.game.players), compiled(table.game).model
        if not (self._request.focus or table.game.strategies or is_priced(model)):
            for name in map(self._request.computer, _STRENGTHS):
                if table.match((name,) * seats, 1).effort <= _THOUGHT:
                    return name
        casting = self._study.casting([table], True)
        assert casting
        return casting.agent

    def _current(self, name: str) -> OptionValue:
        if name in self._game.options:
            return self._game.options[name]
        probe = reloaded(self._game, {name: self._axes[name][0]})
        return next(each.default for each in probe.settings if each.name == name)

    def _start(self, name: str) -> int:
        values, now = self._axes[name], self._current(name)
        return values.index(now) if now in values else len(values) // 2

    def _settings(self, point: Point) -> dict[str, OptionValue]:
        return {name: self._axes[name][at] for name, at in zip(self._axes, point, strict=True)}

    def _at(self, point: Point) -> Game:
        return reloaded(self._game, self._settings(point))

    def _try(self, point: Point, stage: int) -> list[float]:
        values = self._values[point] = self._measure(self._at(point), stage)
        return [each.offset(value) for each, value in zip(self._goals, values, strict=True)]

    def _measure(self, game: Game, stage: int) -> list[Estimate | None]:
        asked, report, found = self._request, None, []
        request = replace(
            asked, seed=hash_combine(asked.seed, stage), learners=_LEARNERS[stage],
            thrift=_THRIFT[stage], games=asked.games and asked.games << stage,
            fewest=_FEWEST_GAMES[stage],
        )  # fmt: skip
        if any(each.kind != "level" for each in self._goals):
            report = self._study.reports({"": game}, request)[0]
        for each in self._goals:
            table = None
            if each.kind == "level":
                names = entered(game, each.names or game.strategies, request)
                table = held(self._study, self._study.sides([game], request)[0], names, shares=True)
            if any(result and result.interrupted for result in (report, table)):
                raise KeyboardInterrupt
            found.append(each.read(report, table))
        self._done += 1 + stage
        if self._progress:
            self._progress(min(self._done / self._expected, 0.99))
        return found


def _aim(goal: Goal, before: Estimate | None, after: Estimate | None) -> Aim:
    low, high = (None if abs(end) == inf else end for end in (goal.low, goal.high))
    reached = not miss([goal.offset(after)])
    return Aim(goal.text, goal.measure, low, high, goal.percent, before, after, reached)


def _findings(found: Tuning) -> Iterator[str]:
    pick = listing(f"`{setting(game_of(found), name)}`" for name in found.settings)
    tried = f"{len(found.tried):,} of {counted(found.possible, 'setting')}"
    if not any(aim.after for aim in found.goals) and found.interrupted:
        yield f"Stopped early, after {tried}. The best so far is {pick}, which is not confirmed."
        return
    goals = "goals were" if found.goals[1:] else "goal was"
    if found.reached:
        yield f"The {goals} reached with {pick}, and confirmed on fresh games."
    else:
        every = "all " * any(aim.reached for aim in found.goals)
        yield f"The {goals} not {every}reached. The nearest that was found is {pick}."
    for aim in found.goals:
        if not (after := aim.after) or after.value is None:
            yield f"`{aim.goal}` is not met: {aim.measure} could not be measured."
            continue
        was = (
            f"was {stated(aim.before, aim.percent)}, and "
            if aim.before and aim.before is not after
            else ""
        )
        ends = [end for end in (aim.low, aim.high) if end is not None]
        near = (
            after.low is None or after.high is None or any(after.low < x < after.high for x in ends)
        )
        yield (
            f"`{aim.goal}` is {'met' if aim.reached else 'not met'}: {aim.measure} {was}is "
            f"{stated(after, aim.percent)}, where {target(aim)} is wanted."
            + " More games would tell for sure."
            * near
        )


def _variant(game: Game, folder: Path) -> str:
    options, rows = dict[str, object](), dict[str, dict[str, OptionValue]]()
    for option in game.settings:
        value, choices = game.options[option.name], option.choices
        row, dot, column = option.name.rpartition(".")
        if value != option.default and dot:
            rows.setdefault(row, {})[column] = value
        elif value != option.default:
            offer: dict[str, object] = {"text": option.text} if option.text else {}
            if isinstance(choices, range):
                offer["range"] = f"{choices[0]}..{choices[-1]}"
            elif not isinstance(value, bool):
                offer["choices"] = list(choices)
            options[option.name] = offer | {"default": value}
    parent = game.name
    if not game.file.startswith(_BUNDLED):
        parent = PurePath(os.path.relpath(game.file, folder)).as_posix()
    sections = {"format": 1, "name": f"{game.title}, tuned", "extends": parent}
    return written(
        {k: v for k, v in (sections | {"options": options, "replace": rows}).items() if v}
    )
