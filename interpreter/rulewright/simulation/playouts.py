"""Kernel code for playing at random as fast as possible, shared by `bench` and the search.

Where legality needs a look-ahead, a move is found by rejection sampling: candidates are drawn
without replacement, and only the one drawn is tried out.
"""

from dataclasses import dataclass

from rulewright.core.luck import scaled
from rulewright.core.operations import SPREAD
from rulewright.core.program import Mode, Program
from rulewright.runtime.kernels.context import ExecutionContext
from rulewright.runtime.kernels.steps import Step


def playout_steps(program: Program) -> tuple[Step, ...]:
    """The steps for a kernel that both lists moves and plays games out."""
    return tuple({Step.MOVES, *drawing_steps(program)})


def drawing_steps(program: Program) -> tuple[Step, ...]:
    """The steps that `play_out` takes."""
    if program.allowed:
        return Step.CANDIDATES, Step.ALLOWED, Step.APPLY
    return Step.MOVES, Step.APPLY


@dataclass
class RandomGenerator:
    seed: int
    draws: int = 0

    def below(self, bound: int) -> int:
        self.draws += 1
        return scaled(self.seed, self.draws * SPREAD, bound)  # so that near seeds share no draws


def play_out(ctx: ExecutionContext, slot: int, rng: RandomGenerator, most: int) -> int:
    """Makes random moves until the end, a fault, a dead end or `most` of them. Gives how many."""
    plies = 0
    while plies < most and ctx.mode(slot) != Mode.OVER and not ctx.stopped():
        player = ctx.actor(slot)
        move = random_move(ctx, slot, player, rng)
        if move < 0:
            break
        ctx.call(Step.APPLY, slot, player, move)
        if ctx.failed():
            break
        plies += 1
    return plies


def random_move(ctx: ExecutionContext, slot: int, player: int, rng: RandomGenerator) -> int:
    """Draws candidates until one is legal, which makes each legal move as likely; or gives -1."""
    screened = ctx.has(Step.ALLOWED)
    total = ctx.offer(Step.CANDIDATES if screened else Step.MOVES, slot, player)
    while total > 0 and not ctx.failed():
        move = ctx.take(rng.below(total))
        if not screened or ctx.call(Step.ALLOWED, slot, player, move):
            return move
        total -= 1
    return -1
