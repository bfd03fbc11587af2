"""Counts move sequences: the quickest way to compare a ruleset with another program."""

from rulewright.core.program import NO_MOVE, Failure
from rulewright.game import Game, State, internal
from rulewright.game.internal import compiled
from rulewright.runtime.kernels.arrays import longs
from rulewright.runtime.kernels.steps import Step
from rulewright.simulation.faults import explained
from rulewright.simulation.kernels import Counting, count_moves


def is_turnless(game: Game) -> bool:
    """A flow may ask for everything itself, and never give a turn of ordinary moves."""
    model = compiled(game).model
    return bool(model.flow) and all(move.answer for move in model.moves)


def perft(state: State, depth: int, turns: bool = False) -> list[int]:
    """How many sequences there are of exactly 1, 2, ... `depth` plies, or whole turns.

    In a game that has a flow and no turns, each ply counts as a turn.
    """
    if depth < 0:
        raise ValueError("The depth cannot be negative.")
    if depth == 0 or state.over:
        return [0] * depth
    turns = turns and not is_turnless(state.game)
    work = max(len(state.moves()), 2) ** min(depth * (1 + turns) - 1, 16)
    runner = compiled(state.game).engine.runner([count_moves], [Step.MOVES, Step.APPLY], work)
    slots = 64
    while True:
        room = slots * 256
        job = Counting(
            depth, turns, state.game.ply_limit - state.ply, longs(depth), slots, room,
            longs(room), longs(room), longs(slots), longs(slots), longs(slots),
        )  # fmt: skip
        ctx = runner.context(internal.position(state), slots)
        runner.run(count_moves, [(ctx, job)])
        if ctx.failed() or job.stuck:
            made = job.level + (not job.stuck)
            moves = [job.moves[job.next[level] - 1] for level in range(made)]
            raise explained(state, ctx.failure() or Failure(NO_MOVE), moves)
        if not job.outgrown:
            return list(job.counts[:depth])
        slots *= 4
