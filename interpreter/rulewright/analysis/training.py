"""`train`: the computer learns a game, and keeps the method that then beats its untrained self.

The methods are raced against the untrained computer, each next game going to the one with the
highest upper confidence bound. The leader then plays fresh games, since the games that chose it
flatter it. Only those are reported, unless there was no time to try any other method.
"""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from statistics import fmean, pstdev
from typing import Any

from rulewright.agents import methods as m
from rulewright.agents.learning import store
from rulewright.agents.learning.practice import Budget, Practice, learn_policy, learn_values
from rulewright.agents.preparing import style_for
from rulewright.analysis.contest import Contest, Entrant
from rulewright.analysis.figures import counted
from rulewright.analysis.pilot import profile
from rulewright.analysis.statistics import Estimate, Sums, mean, side
from rulewright.diagnostics.errors import usage
from rulewright.game import Game

_USUAL_SECONDS, _MOST_SECONDS, _MOST_GAMES = 60.0, 86_400, 10**9
# Parts of the whole time.
_FOR_POLICY, _FOR_VALUES, _FOR_POLICY_ALONE = 0.08, 0.47, 0.35
_FOR_RACE = 0.6  # of what is then left
_AFTER_CTRL_C = 10.0  # seconds, at most, for the match
_WANTED_GAMES = 400  # in the race and the match; more time goes into longer thinking
_THINKING = 0.002, 0.1  # seconds a move
_RACE_GAMES, _MATCH_GAMES = 8, 24  # for each method, and for the leader, where no clock is read
_FEWEST_GAMES, _MOST_MATCH_GAMES = 4, 400
_FIRST_FRESH = 720_720  # a game's number that any number of seats divides
_UNIT = 1000


@dataclass(frozen=True)
class Training:
    """What `train` found. The match was between `method` and the `untrained` one."""

    title: str
    practised: int
    """Games of self-play."""
    method: str
    untrained: str
    wins: int
    draws: int
    losses: int
    """Against rivals, a win is a better result than any of them had."""
    result: float | None
    untrained_result: float | None
    """Mean payoffs; or scores, where every ending pays the same."""
    gain: Estimate
    """The first less the second."""
    file: str | None
    """Where it was kept; None if it did not win."""
    interrupted: bool

    def as_dict(self) -> dict[str, Any]:
        gain = {name: getattr(self.gain, name) for name in ("value", "low", "high", "count")}
        return asdict(self) | {"gain": gain}

    def text(self) -> str:
        lines = [f"{self.title}: the computer practised for {counted(self.practised, 'game')}."]
        if games := self.gain.count:
            lines += [
                f"Untrained, it uses {self.untrained}. The best other way was {self.method}.",
                f"In {counted(games, 'fresh game')} against the untrained computer, it did better "
                f"in {self.wins}, as well in {self.draws} and worse in {self.losses}.",
                f"Its mean result was {self.result:.2f}, against {self.untrained_result:.2f}.",
            ]
        if not self.file:
            why = "That is no gain" if games else "No game of the match was finished"
            return "\n".join([*lines, f"{why}, so nothing new was kept."])
        sure = "That is clearly stronger" if side(self.gain, 0) > 0 else "That may be luck"
        lines += [f"{sure}. Seats that think for a time will now use it."]
        return "\n".join([*lines, f"It is kept in {self.file}"])


class _TimeUp(Exception):
    pass


def train(
    game: Game,
    *,
    seconds: float | None = None,
    games: int | None = None,
    seed: int = 0,
    progress: Callable[[float], None] | None = None,
) -> Training:
    """Practises for `seconds`, a minute by default, with the match; or for so many `games`.

    With `games`, the result depends only on the seed and on what was kept before. `progress` is
    told the part that is done. Ctrl-C cuts the practice short, and a second one the match.
    """
    if seconds is not None and games is not None:
        raise usage(game.file, "wrong-count", "Give a time or a number of games, but not both.")
    if games is not None and not (isinstance(games, int) and 0 < games <= _MOST_GAMES):
        message = f"The number of games must be a whole number from 1 to {_MOST_GAMES:,}."
        raise usage(game.file, "wrong-count", message)
    if seconds is not None and not 0 < seconds <= _MOST_SECONDS:
        message = f"The time must be above 0, and at most {_MOST_SECONDS:,} seconds."
        raise usage(game.file, "wrong-count", message)
    store.prepare(game)  # before the time is spent
    budget = Budget(None if games else seconds or _USUAL_SECONDS, games)
    return _Trainer(game, budget, seed, progress or (lambda _: None)).run()


def forget_training(game: Game) -> bool:
    """Removes what `train` kept for any version of the game, and tells whether there was any."""
    return store.forget(game) > 0


class _Trainer:
    def __init__(self, game: Game, budget: Budget, seed: int, tell: Callable[[float], None]):
        self._game, self._budget, self._seed, self._tell = game, budget, seed, tell
        self._end = time.perf_counter() + (budget.seconds or math.inf)
        self._profile, self._style = profile(game), style_for(game)
        if self._profile.branching <= 1:
            message = "Nobody has a choice to make in this game, so there is nothing to learn."
            raise usage(game.file, "nothing-to-learn", message)
        self._learnt: dict[int, Practice] = {}
        self._done, self._interrupted = 0.0, False

    def run(self) -> Training:
        try:
            self._practise()
        except KeyboardInterrupt:
            self._interrupted = True
            self._end = min(self._end, time.perf_counter() + _AFTER_CTRL_C)
        left = self._end - time.perf_counter()
        thinking = left / _WANTED_GAMES / max(self._profile.decisions, 1)
        seconds = min(max(thinking, _THINKING[0]), _THINKING[1]) if self._budget.seconds else None
        contest = Contest(self._game, self._seed, self._profile.cooperative, seconds)
        entrants = [Entrant(skill) for skill in self._skills()]
        leader, fresh = entrants[0], Entrant(entrants[0].skill)
        try:
            with suppress(_TimeUp):
                self._race(contest, entrants, time.perf_counter() + left * _FOR_RACE)
            leader = max(entrants, key=lambda each: sum(each.edges) / (len(each.edges) + 2))
            alone = sum(bool(each.results) for each in entrants) == 1 and leader.results
            fresh = leader if alone else Entrant(leader.skill, leader.playouts)
            with suppress(_TimeUp):
                self._match(contest, fresh)
        except KeyboardInterrupt:
            self._interrupted = True
        raced = [] if fresh is leader else leader.results
        both = Entrant(fresh.skill, results=raced + fresh.results)
        wins = sum(fresh.edges) > 0 and both.is_ahead()
        return self._report(fresh, str(store.keep(self._game, fresh.skill)) if wins else None)

    def _practise(self) -> None:
        learners = [(m.VALUE, learn_values, _FOR_VALUES), (m.POLICY, learn_policy, _FOR_POLICY)]
        if self._game.has_secrets:
            learners = [(m.POLICY, learn_policy, _FOR_POLICY_ALONE)]
        for part, learn, share in learners:
            seconds, games = self._budget
            for practice in learn(
                self._game, Budget(seconds and seconds * share, games), self._seed
            ):
                self._learnt[part] = practice
                self._tell(self._done + share * practice.done)
            self._done += share

    def _skills(self) -> list[m.Skill]:
        """Those worth trying, the likeliest first. What was kept before has its chance too."""
        style, secrets = self._style, self._game.has_secrets
        weights = {part: each.weights for part, each in self._learnt.items() if each.is_sound}
        policy, network = weights.get(m.POLICY), weights.get(m.VALUE)
        suits = {
            m.DEEPENING_WITH_VALUE: network and style.minimax,
            m.TREE_WITH_VALUE: network,
            m.TREE_WITH_BOTH: network,
            m.TREE_WITH_HABITS: policy,
            m.HABITS: policy and not style.minimax,
            m.TREE_WITH_PRIOR: policy and not style.rave_constant,
            m.DEEPENING: style.minimax and style.sign,
            m.TREE_WITH_REPLIES: not secrets and style.horizon > self._profile.plies,
            m.TREE: True,
        }
        skills = [
            m.Skill(
                method,
                policy if method.parts & (m.POLICY | m.PRIOR) else None,
                network if method.parts & m.VALUE else None,
            )
            for method in suits
            if suits[method] and method != style.method
        ]
        earlier = store.read(self._game)
        return [earlier, *skills] if earlier else skills or [m.Skill(m.PLAIN)]

    def _race(self, contest: Contest, entrants: list[Entrant], end: float) -> None:
        seats, began = len(self._game.players), time.perf_counter()
        most = (_MOST_MATCH_GAMES if self._budget.seconds else _RACE_GAMES) * len(entrants)
        for played in range(most if len(entrants) > 1 else 0):
            now = time.perf_counter()
            if played and now + (_FEWEST_GAMES + 1) * (now - began) / played > self._end:
                return  # the match needs what time is left
            spread = pstdev([0.0, *(edge for each in entrants for edge in each.edges)])

            def promise(entrant: Entrant, spread: float = spread) -> float:
                edges = entrant.edges
                if len(edges) < min(seats, 2):
                    return math.inf
                return sum(edges) / (len(edges) + 1) + 1.5 * spread / math.sqrt(len(edges))

            entrant = max(entrants, key=promise)
            contest.play(entrant, len(entrant.results), self._check(end, _FOR_RACE * played / most))

    def _match(self, contest: Contest, entrant: Entrant) -> None:
        most = _MOST_MATCH_GAMES if self._budget.seconds else _MATCH_GAMES
        for played in range(len(entrant.results), most):
            end = self._end if played >= _FEWEST_GAMES else math.inf
            done = _FOR_RACE + (1 - _FOR_RACE) * played / most
            contest.play(entrant, _FIRST_FRESH + played, self._check(end, done))

    def _check(self, end: float, done: float) -> Callable[[], None]:
        """`done` is the part of the games that has been played; the clock may be further on."""

        def check() -> None:
            now, seconds = time.perf_counter(), self._budget.seconds
            timed = 1 - (self._end - now) / seconds if seconds else 0
            self._tell(min(max(timed, self._done + (1 - self._done) * done), 0.99))
            if now > end:
                raise _TimeUp

        return check

    def _report(self, entrant: Entrant, file: str | None) -> Training:
        sums, sign = Sums(), self._style.sign if self._style.aim else 1
        for edge in entrant.edges:
            sums = sums.plus(Sums.group(round(edge * _UNIT), 1))
        means = [sign * fmean(each) for each in zip(*entrant.results, strict=True)]
        own, other = means or (None, None)
        wins, draws, losses = map(entrant.finishes.count, (1, 0, -1))
        return Training(
            self._game.title, sum(each.games for each in self._learnt.values()),
            entrant.skill.method.name, self._style.method.name,
            wins, draws, losses, own, other, mean(sums, _UNIT, signed=True), file,
            self._interrupted,
        )  # fmt: skip
