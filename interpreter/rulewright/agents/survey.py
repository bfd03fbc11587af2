"""Learns from a few random games whether playouts should be cut short, and what to trust then."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from rulewright.agents.search import ROOT, WORK, Judge, find_leads, result
from rulewright.core.program import Mode
from rulewright.engines.rig import Rig, Runner
from rulewright.game import Game
from rulewright.native.arrays import floats
from rulewright.native.steps import Step
from rulewright.simulation.playouts import Dice, play_out

_GAMES = 24
_LONGEST = 1000
_LONG = 150
"""Plies. Past this, the end of a random game says little about its beginning."""
_HORIZON = 40

_judges: WeakKeyDictionary[object, Judge] = WeakKeyDictionary()


@dataclass
class Survey:
    dice: Dice
    judge: Judge
    games: int = 0
    plies: int = 0
    agreement: int = 0
    """How much more often a winner leads than trails."""


def survey(rig: Rig, job: Survey) -> None:
    judge = job.judge
    while job.games < _GAMES:
        rig.recover()
        rig.copy(WORK, ROOT)
        plies = play_out(rig, WORK, job.dice, judge.horizon)
        if rig.stopped():
            return
        job.games += 1
        job.plies += plies
        if rig.mode(WORK) == Mode.OVER and not rig.failed():
            find_leads(rig, WORK, judge)
            for player in range(judge.players):
                if result(rig, WORK, judge, player) > 0.5:
                    job.agreement += (judge.leads[player] > 0.0) - (judge.leads[player] < 0.0)


def judging_step(game: Game) -> Step:
    return Step.EVALUATION if game._program.evaluation else Step.SCORE


def judge_for(game: Game, runner: Runner, seconds: float | None) -> Judge:
    """A fresh judge. It depends on the game alone, unless `seconds` are too few for the survey."""
    if (judge := _judges.get(game._program)) is None:
        (lowest, highest), players = game.payoff_range, len(game.players)
        judge = Judge(
            players, float(lowest), float(max(highest - lowest, 1)), min(_LONGEST, game.ply_limit),
            judging_step(game), 1, floats(players), floats(players), floats(players),
        )  # fmt: skip
        job = Survey(Dice(0), judge)
        if game._program.evaluation or game.has_score:
            runner.run(survey, [(runner.rig(game.start()._position, WORK + 1), job)], seconds)
            if job.agreement < -job.games // 4 and not game._program.evaluation:
                judge.sign = -1
            if job.plies >= _LONG * job.games:
                judge.horizon = _HORIZON
        else:
            judge.sign = 0
        if job.games == _GAMES:
            _judges[game._program] = judge
    size = judge.players
    return replace(judge, standing=floats(size), leads=floats(size), base=floats(size))
