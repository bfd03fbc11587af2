"""Learns from a few random games how a game is best searched."""

from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulewright.agents.judge import Judge, find_leads, payoff
from rulewright.agents.search import ROOT, WORK
from rulewright.core.program import Mode, Position, Program
from rulewright.game import Game
from rulewright.runtime.kernels.arrays import Ints, floats, ints
from rulewright.runtime.kernels.context import ExecutionContext, Runner
from rulewright.runtime.kernels.steps import Step
from rulewright.simulation.playouts import RandomGenerator

LONGEST = 1000
"""The most plies in any playout."""
_GAMES, _PLIES = 24, 3000
_LONG = 150
"""Plies. Past this, the end of a random game says little about its beginning."""
_NARROW, _WIDE = 15, 30
"""Legal moves at a ply."""
_SCORE_HORIZON = 40
_RAVE_CONSTANT = 1000
_EXPLORATION_WITH_RAVE = 0.2


class Style(NamedTuple):
    """See `Judge` and `Search`."""

    horizon: int
    sign: int = 1
    scale: float = 1.0
    exploration: float = 1.0
    rave_constant: int = 0


_styles: WeakKeyDictionary[Program, Style] = WeakKeyDictionary()


@dataclass
class Survey:
    rng: RandomGenerator
    judge: Judge
    last_game: Ints
    """By move, the last game in which it was made."""
    done: int = 0
    games: int = 0
    plies: int = 0
    turns: int = 0
    choices: int = 0
    repeats: int = 0
    """Plies whose move had been made before in that game."""
    irregular: int = 0
    """Plies that were luck's, or commits."""
    leads: float = 0.0
    agreement: int = 0
    """How much more often a winner leads than trails."""


def survey(ctx: ExecutionContext, job: Survey) -> None:
    judge = job.judge
    while not job.done:
        ctx.recover()
        ctx.copy(WORK, ROOT)
        _play(ctx, job)
        if ctx.stopped():
            return
        job.games += 1
        job.done = job.games == _GAMES or job.plies >= _PLIES
        if not ctx.failed():
            find_leads(ctx, WORK, judge)
            job.leads += abs(judge.leads[0])
        if ctx.mode(WORK) == Mode.OVER and not ctx.failed():
            for player in range(judge.players):
                if payoff(ctx, WORK, judge, player) > 0.5:
                    job.agreement += (judge.leads[player] > 0.0) - (judge.leads[player] < 0.0)


def _play(ctx: ExecutionContext, job: Survey) -> None:
    for _ in range(job.judge.horizon):
        mode, player = ctx.mode(WORK), ctx.actor(WORK)
        if mode == Mode.OVER or ctx.failed() or ctx.stopped():
            return
        total = ctx.offer(Step.MOVES, WORK, player)
        if total == 0:
            return
        job.plies += 1
        job.choices += ctx.offered()
        move = ctx.take(job.rng.below(total))
        job.repeats += job.last_game[move] > job.games
        job.irregular += mode != Mode.PLAYER
        job.last_game[move] = job.games + 1
        ctx.call(Step.APPLY, WORK, player, move)
        job.turns += ctx.turn_ended(WORK)


def judging_step(program: Program) -> Step:
    return Step.EVALUATION if program.evaluation else Step.SCORE


def new_judge(game: Game, step: Step, style: Style) -> Judge:
    (lowest, highest), players = game.payoff_range, len(game.players)
    span = float(max(highest - lowest, 1))
    return Judge(
        players,
        float(lowest),
        span,
        style.horizon,
        step,
        style.sign,
        style.scale,
        floats(players),
        floats(players),
        floats(players),
        floats(players),
    )


def style_for(
    game: Game, runner: Runner, step: Step, start: Position, seconds: float | None
) -> Style:
    """It depends on the game alone, unless `seconds` are too few for the survey."""
    if style := _styles.get(game._program):
        return style
    horizon, evaluates = min(LONGEST, game.ply_limit), bool(game._program.evaluation)
    job = Survey(RandomGenerator(0), new_judge(game, step, Style(horizon)), ints(game.action_count))
    runner.run(survey, [(runner.context(start, WORK + 1), job)], seconds)
    sign = int(evaluates or game.has_score)
    if job.agreement < -job.games // 4 and not evaluates:
        sign = -1
    # Where there are many moves and each is made once, a good one tends to be good at any time.
    suits_rave = job.choices > _WIDE * job.plies and 2 * job.repeats < job.plies
    style = Style(horizon, sign, job.leads / job.games if job.leads else 1.0)
    if evaluates:
        style = style._replace(horizon=_glance(job))
    elif suits_rave and not (game.has_secrets or job.irregular):
        style = style._replace(exploration=_EXPLORATION_WITH_RAVE, rave_constant=_RAVE_CONSTANT)
    elif sign and job.plies >= _LONG * job.games:
        style = style._replace(horizon=_SCORE_HORIZON)
    if job.done:
        _styles[game._program] = style
    return style


def _glance(job: Survey) -> int:
    """How many random moves to make before trusting an evaluation.

    Among few moves, a random one is often right. Among many it is a blunder, so none is made,
    unless a turn takes several: a position in the middle of one is hard to judge.
    """
    if job.choices < _NARROW * job.plies:
        return 10
    return 0 if job.turns == job.plies else 4
