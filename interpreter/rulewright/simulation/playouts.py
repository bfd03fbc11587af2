"""Driver code for playing at random as fast as possible, shared by `bench` and the search."""

from dataclasses import dataclass

from rulewright.core.luck import scaled
from rulewright.core.operations import SPREAD
from rulewright.core.program import Mode, Program
from rulewright.runtime.kernels.rig import Rig
from rulewright.runtime.kernels.steps import Step


def playout_steps(program: Program) -> tuple[Step, ...]:
    """The steps for a driver that both lists moves and plays games out."""
    return tuple({Step.MOVES, *drawing_steps(program)})


def drawing_steps(program: Program) -> tuple[Step, ...]:
    """The steps that `play_out` takes."""
    if program.allowed:
        return Step.CANDIDATES, Step.ALLOWED, Step.APPLY
    return Step.MOVES, Step.APPLY


@dataclass
class Dice:
    seed: int
    rolls: int = 0

    def roll(self, bound: int) -> int:
        self.rolls += 1
        return scaled(self.seed, self.rolls * SPREAD, bound)  # so that near seeds share no rolls


def play_out(rig: Rig, slot: int, dice: Dice, most: int) -> int:
    """Makes random moves until the end, a fault, a dead end or `most` of them. Gives how many."""
    plies = 0
    while plies < most and rig.mode(slot) != Mode.OVER and not rig.stopped():
        player = rig.actor(slot)
        move = random_move(rig, slot, player, dice)
        if move < 0:
            break
        rig.call(Step.APPLY, slot, player, move)
        if rig.failed():
            break
        plies += 1
    return plies


def random_move(rig: Rig, slot: int, player: int, dice: Dice) -> int:
    """Draws candidates until one is legal, which makes each legal move as likely; or gives -1."""
    screened = rig.has(Step.ALLOWED)
    total = rig.offer(Step.CANDIDATES if screened else Step.MOVES, slot, player)
    while total > 0 and not rig.failed():
        move = rig.take(dice.roll(total))
        if not screened or rig.call(Step.ALLOWED, slot, player, move):
            return move
        total -= 1
    return -1
