"""Measures how fast a game plays."""

import time
from dataclasses import dataclass

from rulewright.core.program import NO_MOVE, Failure
from rulewright.game import Game, internal
from rulewright.game.internal import compiled
from rulewright.runtime.kernels.arrays import signed
from rulewright.simulation.faults import explained
from rulewright.simulation.kernels import NOW, Timing, time_games
from rulewright.simulation.playouts import RandomGenerator, drawing_steps


@dataclass(frozen=True)
class Bench:
    """Uniformly random full games on one core. All times are the process's processor time."""

    engine: str
    playouts: int
    seconds: float
    playouts_per_second: float
    plies_per_playout: float
    compile_seconds: float


def bench(game: Game, seconds: float = 2.0, seed: int = 0) -> Bench:
    """Plays for about `seconds` by the clock, and for longer only if no game is over by then."""
    if not 0 < seconds < float("inf"):
        raise ValueError("The time must be a number of seconds above zero.")
    start = game.start()
    began = time.process_time()
    runner = compiled(game).engine.runner([time_games], drawing_steps(compiled(game).program))
    compiling = time.process_time() - began if runner.name == "native" else 0.0
    ctx = runner.context(internal.position(start), NOW + 1)
    while True:
        job = Timing(RandomGenerator(signed(seed)), game.ply_limit)
        began = time.process_time()
        runner.run(time_games, [(ctx, job)], seconds)
        took = time.process_time() - began
        if job.stuck:
            raise explained(start, ctx.failure() or Failure(NO_MOVE), None)
        if job.games and took:  # some systems count processor time in coarse steps
            finished = job.plies / (job.plies + job.unfinished) if job.unfinished else 1.0
            rate = job.games / (took * finished)
            return Bench(runner.name, job.games, took, rate, job.plies / job.games, compiling)
        seconds *= 2
