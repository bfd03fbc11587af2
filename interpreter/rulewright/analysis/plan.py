"""Decides which matches make a report, and how long each is.

Work is reckoned from the game's `Profile`, in units that are about a microsecond of one core.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from rulewright.agents import Agent
from rulewright.agents.learning import store
from rulewright.analysis.catalogue import Catalogue
from rulewright.analysis.entrants import (
    PRACTISED,
    TRAINED,
    Entrant,
    Roster,
    is_native,
    packed_skill,
    playouts,
)
from rulewright.analysis.matches import Match
from rulewright.analysis.pilot import Profile
from rulewright.core.operations import hash_combine
from rulewright.diagnostics.errors import usage
from rulewright.diagnostics.report import listing
from rulewright.game import Game
from rulewright.game.internal import compiled

MOST = 1_000_000_000
"""Games in a match, or playouts in a move."""
_MAIN_WORK, _LADDER_WORK, _BATCH_WORK = 6e6, 34e6, 1e6
_GAMES = range(20, 20_001)
_LADDER_GAMES = range(10, 201)
_ENOUGH_FOR_A_RUNG, _FEW = 40, 20
_LADDERS = ((16, 128, 1024), (16, 64, 256), (32, 256), (256,), (64,), (16,))
_BATCHES = 20  # at least, as the intervals on rules and branching come from their spread
_BATCH_PLIES = 600_000
_WATCHED_PLIES = 20_000
_CHARTED_PLIES, _LEAST_CHARTED = 60_000, 40
_PRACTICE_WORK, _PRACTICE = 3.2e6, range(200, 8001)  # for one learner
_TRIAL_WORK, _TRIAL_JOB_WORK, _TRIAL_GAMES = 36e6, 8e6, range(100, 4001)
_OVERRUN, _LEAST_RATION = 1.25, 1000  # plies


@dataclass(frozen=True)
class Request:
    """What the caller asked for. None leaves it to the budget."""

    games: int | None = None
    agents: Entrant | Mapping[str, Entrant] | None = None
    ladder: Sequence[int] | None = None
    ladder_games: int | None = None
    seed: int = 0
    rows: bool = False
    trained: bool = False
    components: bool = False
    focus: frozenset[str] = frozenset()
    """Without `components`, the only ones to measure."""
    charts: tuple[str, ...] = ()
    learners: int = 10
    """How many learn the game apart, so that the luck of learning is in the intervals."""
    thrift: float = 1.0
    """The part of the usual budget that is spent."""
    fewest: int = 0
    """Games in a match, whatever the budget."""
    roster: Roster = field(default_factory=Roster)

    def check(self, game: Game) -> None:
        counts = [
            ("The number of games", self.games, 1),
            ("A ladder's games", self.ladder_games, 0),
        ]
        counts += [("A strength on the ladder", rung, 1) for rung in self.ladder or ()]
        for what, count, least in counts:
            if count is not None and not (isinstance(count, int) and least <= count <= MOST):
                message = f"{what} must be a whole number from {least} to {MOST:,}, not {count!r}."
                raise usage(game.file, "wrong-count", message)
        trained = any(name.endswith(TRAINED) for name in self.seats(game)) or self.trained
        if trained and not store.read(game):
            message = (
                "The computer has not been trained on these rules, options and players, or cannot "
                "read what it learnt. Run `rulewright train` with them first."
            )
            raise usage(game.file, "no-such-agent", message)

    def computer(self, playouts: int) -> str:
        return f"computer:{playouts}{TRAINED * self.trained}"

    def seats(self, game: Game) -> tuple[str, ...]:
        given = {} if self.agents is None else self.agents
        given = given if isinstance(given, Mapping) else dict.fromkeys(game.players, given)
        for player in given:
            if player not in game.players:
                message = (
                    f"There is no player `{player}`: they are {listing(game.players, most=16)}."
                )
                raise usage(game.file, "no-such-player", message)
        names = (self.roster.enter(game, given.get(player, "random")) for player in game.players)
        return tuple(map(self.as_trained, names))

    def as_trained(self, name: str) -> str:
        return self.computer(playouts(name)) if self.trained and playouts(name) else name


@dataclass(frozen=True)
class Plan:
    game: Game
    profile: Profile
    main: Match
    ladder: list[Match]
    """Each a challenge; or, where there are no rivals, one agent in every seat, weakest first."""
    strong: list[Match]
    """The computer against itself, unless it plays the main match or there is no ladder."""
    skipped: bool
    """The ladder was left out because the budget would not stretch to it."""
    trials: list[Match]
    """Of the components: one for each learner."""

    @property
    def matches(self) -> list[Match]:
        return [self.main, *self.ladder, *self.strong, *self.trials]


def plans(
    sides: Sequence[Side], request: Request, catalogues: Sequence[Catalogue | None]
) -> list[Plan]:
    """Games that are compared get the same agents and counts, but luck of their own."""
    dearest = max(side.main(1).effort for side in sides)
    count = request.games or affordable(dearest, request)
    rungs, self_play, each = _ladder(sides, request, count)
    found = []
    for number, side in enumerate(sides):
        others = side.beside(rungs, self_play, each) if each else []
        matches = [side.rationed(side.main(count), request.games)]
        matches += [side.rationed(match, request.ladder_games) for match in others]
        # The first match of the first game has the seed itself, as `random_games` would.
        main, *rest = (
            replace(
                m,
                seed=hash_combine(hash_combine(request.seed, number), i)
                if number or i
                else request.seed,
            )
            for i, m in enumerate(matches)
        )
        strong = [m for m in rest if not m.challenger and not side.profile.cooperative]
        ladder = [m for m in rest if m not in strong]
        skipped = not rungs and request.ladder is None and request.ladder_games is None
        listed = catalogues[number]
        trials = side.trials(listed, main.seed) if listed else []
        found.append(Plan(side.game, side.profile, main, ladder, strong, skipped, trials))
    return found


def affordable(effort: float, request: Request) -> int:
    """How many games a main match has."""
    return max(_within(_GAMES, _MAIN_WORK * request.thrift / effort), request.fewest)


def _ladder(sides: Sequence[Side], request: Request, most: int) -> tuple[Sequence[int], bool, int]:
    """The strengths, whether the computer also plays itself, and the games of each match."""

    def within_means(rungs: Sequence[int], self_play: bool) -> float:
        costs = (sum(m.effort for m in side.beside(rungs, self_play, 1)) for side in sides)
        return _LADDER_WORK / max(*costs, 1)

    ladders: Sequence[Sequence[int]] = (
        _LADDERS if request.ladder is None else [sorted(set(request.ladder))]
    )
    # The tallest ladder with enough games a rung. Failing that, self-play is the first to go.
    offers = [(rungs, True, _ENOUGH_FOR_A_RUNG) for rungs in ladders if len(rungs) > 1]
    offers += [(rungs, alone, _FEW) for alone in (True, False) for rungs in ladders[-3:-1]]
    offers += [(ladders[-1], True, _FEW), (ladders[-1], False, _LADDER_GAMES[0])]
    found = next((o for o in offers if within_means(o[0], o[1]) >= o[2]), None)
    rungs, self_play, _ = found or offers[-1]
    if request.ladder_games is not None:
        return rungs, True, request.ladder_games
    if not found and request.ladder is None:
        return (), False, 0
    return rungs, self_play, min(_within(_LADDER_GAMES, within_means(rungs, self_play)), most)


@dataclass(frozen=True)
class Side:
    game: Game
    profile: Profile
    request: Request
    scripted: tuple[float, float] = 0, 0
    """The plies of a game between the strategies that play it, and the fuel of one."""

    @cached_property
    def skill(self) -> bytes:
        return packed_skill(self.game)

    @property
    def practice(self) -> int:
        """The games in which one learner forms its habits."""
        return _within(_PRACTICE, _PRACTICE_WORK / _by_habit(self.profile))

    def main(self, games: int) -> Match:
        watched = max(int(_WATCHED_PLIES / self.profile.plies), 1)
        return replace(
            self.match(self.request.seats(self.game), games),
            detailed=True,
            lowest_leads=self.profile.lowest_leads,
            watched=watched if compiled(self.game).model.board else 0,
            rows=self.request.rows,
            charts=self.request.charts,
            charted=self.charted,
        )

    @property
    def charted(self) -> int:
        return max(int(_CHARTED_PLIES / self.profile.plies), _LEAST_CHARTED)

    def trials(self, catalogue: Catalogue, seed: int) -> list[Match]:
        request, seats = self.request, len(self.game.players)
        usual = self.match(request.seats(self.game), 1)
        arms = 1 + sum(3 + catalogue.entries[number].used for number in catalogue.tested)
        native = is_native(usual.agents, usual.own)
        plies, fuel = self.scripted
        quick = max(_by_habit(self.profile), plies * (0.1 + fuel * 0.0001))
        effort = arms * (quick if native else usual.effort)
        games = request.games or _within(_TRIAL_GAMES, _TRIAL_WORK * request.thrift / effort)
        each = -(-games // (request.learners * seats)) * seats
        batch = min(_TRIAL_JOB_WORK / effort, _BATCH_PLIES / self.profile.plies)
        practice = usual.practice or self.practice * (native and not usual.at_random)
        return [
            replace(
                usual, seed=hash_combine(hash_combine(seed, -1), learner), games=each,
                batch=max(int(batch) // seats, 1) * seats,
                effort=effort + practice * _by_habit(self.profile) / each,
                lowest_leads=self.profile.lowest_leads, practice=practice, catalogue=catalogue,
                turn=(learner, request.learners),
            )
            for learner in range(request.learners if catalogue.tested else 1)
        ]  # fmt: skip

    def rationed(self, match: Match, asked: int | None) -> Match:
        """The computer's games may be far longer than the random ones that sized the match."""
        if asked or match.at_random:
            return match
        expected = _OVERRUN * self.profile.plies * match.games
        return replace(match, most_plies=max(int(expected), _LEAST_RATION))

    def beside(self, rungs: Sequence[int], self_play: bool, games: int) -> list[Match]:
        """The matches other than the main one."""
        names, seats = ["random", *map(self.request.computer, rungs)], len(self.game.players)
        if not rungs:
            return []
        if self.profile.cooperative:
            return [self.match((name,) * seats, games) for name in names]
        pairs = dict.fromkeys([*pairwise(names), (names[0], names[-1])])
        rounds = max(games // seats, 1) * seats  # so that each seat is taken equally often
        found = [self.match((weak,) * seats, rounds, strong) for weak, strong in pairs]
        if self_play and set(self.request.seats(self.game)) == {"random"}:
            found.append(self.match((names[(len(names) + 1) // 2],) * seats, games))
        return found

    def match(self, agents: tuple[str, ...], games: int, challenger: str | None = None) -> Match:
        seats = [challenger or agents[0], *agents[1:]]
        own = {name: each for name, each in self.request.roster.own.items() if name in seats}
        effort = _effort(self.game, self.profile, seats, own)
        most = min(_BATCH_WORK / effort, _BATCH_PLIES / self.profile.plies, games / _BATCHES)
        step = len(agents) if challenger else 1
        batch = max(int(most) // step, 1) * step
        return Match(
            agents, 0, games, batch, effort, self.profile.cooperative, challenger, own=own,
            practice=self.practice * (PRACTISED in seats),
            skill=self.skill if any(x.endswith(TRAINED) for x in (*agents, *seats)) else b"",
        )  # fmt: skip


def _by_habit(profile: Profile) -> float:
    return profile.plies * (0.1 + profile.fuel * 0.00006 + profile.branching * 0.01)


def _effort(game: Game, profile: Profile, seats: Sequence[str], own: Mapping[str, Agent]) -> float:
    """Of one game. The constants fit the bundled games."""
    plies, ply = profile.plies, 0.08 + profile.fuel * 0.0001
    if is_native(seats, own):
        habits = 2 * _by_habit(profile) * (PRACTISED in seats)
        return habits + plies * (2 * ply + plies * 0.01 * bool(compiled(game).program.histories))
    # A long game's playouts are cut short if it has a score to judge them by.
    judged = game.has_score or compiled(game).program.evaluation
    playout = ply * (40 if judged and plies >= 150 else min(plies / 2, 1000))
    if profile.guided:
        playout = (0.08 + profile.guided * 0.0003) * min(plies / 2, 1000)
    stepping, search = 110.0, 1000.0
    if game.has_secrets:  # the search first finds a state that fits what was seen, then stirs it
        stepping, search, playout = 400, 1500 + 350 * plies, playout + 30 * ply
    thinking = sum(count * playout + search for count in map(playouts, seats) if count)
    unforced = profile.decisions * min(max(profile.branching - 1, 0), 1)
    return plies * stepping + unforced * thinking / len(seats)


def _within(span: range, count: float) -> int:
    """Rounded down to two figures."""
    whole = str(min(max(int(count), span[0]), span[-1]))
    return int(whole[:2].ljust(len(whole), "0"))
