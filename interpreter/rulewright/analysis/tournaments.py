"""`tournament`: every agent against every other, with the seats rotated."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations, permutations
from typing import TextIO

from rulewright.analysis import spreadsheet
from rulewright.analysis.charts import Track, charts
from rulewright.analysis.entrants import PRACTISED, Entrant
from rulewright.analysis.figures import counted, stated
from rulewright.analysis.plan import Request, Side, affordable
from rulewright.analysis.records import Pairing, TournamentData
from rulewright.analysis.statistics import Estimate, Sums, difference, mean, share, side
from rulewright.analysis.study import Run, Study
from rulewright.analysis.tally import has_margins, whole_win
from rulewright.core.operations import hash_combine
from rulewright.diagnostics.errors import usage
from rulewright.diagnostics.report import listing, shown
from rulewright.game import Game

_MOST_AGENTS = 32
_PAIRINGS_A_BUDGET = 4  # so many get as many games each as the main match of a report


@dataclass(frozen=True, repr=False)
class Tournament(TournamentData):
    def text(self, width: int = 80) -> str:
        """Tables, for a terminal."""
        from rulewright.analysis.presentation import terminal

        return terminal.tournament(self, width)

    def html(self) -> str:
        """One self-contained page, with plots."""
        from rulewright.analysis.presentation import page

        return page.tournament(self)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Tournament of {len(self.agents)} agents at {self.title}>"


def entered(
    game: Game, agents: Sequence[Entrant] | Mapping[str, Entrant] | None, request: Request
) -> list[str]:
    """By default, the ruleset's strategies; with a learner and random play, if they are too few."""
    if isinstance(agents, str):
        agents = [agents]
    if not agents:
        agents = [*game.strategies, *[PRACTISED, "random"] * (len(game.strategies) < 2)]
    pairs = agents.items() if isinstance(agents, Mapping) else (("", each) for each in agents)
    given = (request.as_trained(request.roster.enter(game, each, name)) for name, each in pairs)
    names = list(dict.fromkeys(given))
    if len(names) == 1:  # one agent is tried against the usual field
        names = list(dict.fromkeys([*names, *entered(game, None, request)]))
    if len(names) > _MOST_AGENTS:
        raise usage(game.file, "wrong-count", f"A tournament takes at most {_MOST_AGENTS} agents.")
    for name in names:
        if name not in request.roster.own:
            replace(request, agents=name).check(game)
    return names


def held(
    study: Study, table: Side, names: Sequence[str], csv: TextIO | None = None, shares: bool = False
) -> Tournament:
    """With `shares`, it is judged by wins even if the game has payoffs."""
    game, request, alone = table.game, table.request, table.profile.cooperative
    seats = len(game.players)
    pairs = [*(permutations if seats > 2 else combinations)(names, 2)]
    lineups = [(None, x) for x in names] if alone else pairs
    runs = {}
    for number, (challenger, rest) in enumerate(lineups):
        effort = table.match((rest,) * seats, 1, challenger).effort
        games = request.games or affordable(
            effort * max(len(lineups) / _PAIRINGS_A_BUDGET, 1), request
        )
        games = games if alone else -(-games // seats) * seats
        match = replace(
            table.match((rest,) * seats, games, challenger), rows=csv is not None,
            seed=hash_combine(request.seed, number), charts=request.charts,
            charted=max(table.charted // len(lineups) // seats, 10) * seats,
        )  # fmt: skip
        runs[challenger or rest, rest] = Run(
            game, match, f"{challenger} v {rest}" if challenger else rest
        )
    if csv:
        csv.write(spreadsheet.heading(game.players, "match"))
    interrupted = study.play([*runs.values()], [*runs.values()][:1], csv, seats)
    margins = has_margins(game) and not shares
    return _Reader(table, names, runs, margins).read(request, interrupted)


class _Reader:
    def __init__(
        self, table: Side, names: Sequence[str], runs: dict[tuple[str, str], Run], margins: bool
    ) -> None:
        game, alone = table.game, table.profile.cooperative
        self.game, self.names, self.runs, self.alone = game, names, runs, alone
        self.measure = "payoff" if margins else "share"
        wins = {run.tally.get("wins").x / max(run.tally.games, 1) for run in runs.values()}
        if alone and game.has_score and self.measure == "share" and wins in ({0}, {1}):
            self.measure = "score"
        self.sign = -1 if self.measure == "score" and table.profile.lowest_leads else 1
        self.tests = len(names) * (len(names) - 1) // 2
        self.mirrored = len(game.players) == 2 and not alone

    def read(self, request: Request, interrupted: bool) -> Tournament:
        game, names = self.game, self.names
        standings = {
            a: self._estimate(reduce(Sums.plus, (self._sums(a, b) for b in self._rivals(a))))
            for a in names
        }
        order = sorted(names, key=lambda name: -self.sign * (standings[name].value or 0))
        beats = {a: [b for b in order if a != b and self._beats(a, b)] for a in order}
        pairings = [
            Pairing(a, b, tally.games, tally.get("cut short").x, self._estimate(self._sums(a, b)))
            for a, b in permutations(() if self.alone else order, 2)
            for tally in [(self.runs.get((a, b)) or self.runs[b, a]).tally]
        ]
        found = Tournament(
            game.name, game.title, dict(game.options), list(game.players), request.seed,
            interrupted, [], order, self.measure, sum(r.tally.games for r in self.runs.values()),
            {name: standings[name] for name in order}, pairings, beats,
            next((a for a in order if len(beats[a]) == len(names) - 1), None), _circle(beats), game,
            charts(request.charts, {name: [*self._tracks(name)] for name in order}) or None,
        )  # fmt: skip
        cut = sum(run.tally.get("cut short").x for run in self.runs.values())
        return replace(found, findings=[*_findings(found, cut)])

    def _rivals(self, name: str) -> list[str]:
        return [name] if self.alone else [other for other in self.names if other != name]

    def _tracks(self, name: str) -> Iterator[Track]:
        for (challenger, rest), run in self.runs.items():
            if name in (challenger, rest):
                yield Track(run.tally.sums, int(name != challenger))

    def _sums(self, agent: str, against: str) -> Sums:
        if self.alone:
            return self.runs[agent, agent].tally.get(f"{self.measure}s")
        topic = "edge" if self.measure == "payoff" else "challenger"
        if (agent, against) in self.runs:
            return self.runs[agent, against].tally.get(topic)
        # Of two players, each has what the other has not.
        _, n, x, xx, _, _ = self.runs[against, agent].tally.get(topic)
        whole = 0 if self.measure == "payoff" else whole_win(self.game)
        return Sums(n, n, whole * n - x, whole * (whole * n - 2 * x) + xx, whole * n - x, n)

    def _estimate(self, sums: Sums) -> Estimate:
        if self.measure == "share":
            return share(sums, whole_win(self.game))
        return mean(sums, 1 if self.alone else len(self.game.players), signed=True)

    def _beats(self, one: str, other: str) -> bool:
        ours = self._estimate(self._sums(one, one if self.alone else other))
        if self.mirrored:
            return side(ours, 0.5 * (self.measure == "share"), self.tests) > 0
        theirs = self._estimate(self._sums(other, other if self.alone else one))
        return side(difference(theirs, ours, self.tests), 0) == self.sign


def _circle(beats: Mapping[str, Sequence[str]]) -> list[str]:
    """The shortest, by breadth-first search from each agent."""
    found = []
    for first in beats:
        paths, seen = [[first]], {first}
        for path in paths:
            if first in beats[path[-1]]:
                found.append(path)
                break
            paths += [[*path, name] for name in beats[path[-1]] if name not in seen]
            seen.update(beats[path[-1]])
    return min(found, key=len, default=[])


def _findings(found: Tournament, cut: int) -> Iterator[str]:
    percent, beats = found.measure == "share", found.beats
    if found.interrupted:
        yield f"Stopped early: this covers the first {counted(found.games, 'game')}."
    if cut:
        yield f"{cut:,} of {counted(found.games, 'game')} were cut short, and are left out."
    if best := found.dominant:
        own = [each for each in found.pairings if each.agent == best]
        closest = min(own, key=lambda each: each.result.value or 0, default=None)
        result = stated(closest.result if closest else found.standings[best], percent)
        result = f"takes {result} of the wins" if percent else f"has a {found.measure} of {result}"
        against = f"Against `{closest.against}`, its closest rival, it" if closest else "It"
        if len(own) == 1:
            yield f"`{best}` dominates: against `{own[0].against}`, it {result}."
        else:
            yield f"`{best}` dominates: it beats every other agent. {against} {result}."
    if circle := found.circle:
        after = zip(circle, [*circle[1:], circle[0]], strict=True)
        lead = "Some others" if best else "No agent dominates: they"
        links = listing(f"`{one}` beats `{other}`" for one, other in after)
        yield f"{lead} beat each other in a circle. {links}."
    elif not any(beats.values()):
        yield "No agent dominates: none beats another beyond noise."
    elif not best:
        top = [name for name in found.agents if not any(name in each for each in beats.values())]
        yield f"No agent dominates. Nothing beats {listing(map(shown, top), 'or')} beyond noise."
    last = found.agents[-1]
    if found.agents[2:] and all(last in beats[name] for name in found.agents[:-1]):
        yield f"`{last}` loses to every other agent."
