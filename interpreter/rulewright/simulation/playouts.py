"""Driver code for playing at random as fast as possible, shared by `bench` and the search."""

from dataclasses import dataclass

from rulewright.core.luck import draw
from rulewright.core.program import Mode, Program
from rulewright.engines.rig import Rig
from rulewright.native.steps import Step


def playout_steps(program: Program) -> tuple[Step, ...]:
    return (Step.MOVES, Step.APPLY)


@dataclass
class Dice:
    seed: int
    rolls: int = 0

    def roll(self, bound: int) -> int:
        self.rolls += 1
        return draw(self.seed, 0, self.rolls, bound)


def play_out(rig: Rig, slot: int, dice: Dice, most: int) -> int:
    """Makes random moves until the end, a fault, a dead end or `most` of them. Gives how many."""
    plies = 0
    while plies < most and rig.mode(slot) != Mode.OVER and not rig.stopped():
        player = rig.actor(slot)
        total = rig.offer(Step.MOVES, slot, player)
        if total == 0:
            break
        rig.call(Step.APPLY, slot, player, rig.take(dice.roll(total)))
        if rig.failed():
            break
        plies += 1
    return plies
