"""The ways in which the computer can think. Each is a set of parts, which kernels test as bits."""

from dataclasses import dataclass
from typing import NamedTuple

from rulewright.runtime.kernels.arrays import Floats

ALPHA_BETA = 1
"""In place of tree search."""
NO_SEARCH = 2
GUIDE = 4
"""Playouts follow the strategy that the ruleset names for them."""
REPLIES = 8
"""Playouts try the last good reply first."""
POLICY = 16
"""Playouts follow the learnt policy, to the end of the game."""
PRIOR = 32
"""The learnt policy says which moves of the tree to try most."""
VALUE = 64
"""The learnt value function takes the place of playouts, or of the evaluation."""
BLEND = 128
"""With `VALUE`: a playout is made as well, and the two count alike."""


class Method(NamedTuple):
    name: str
    """It is stored with what was learnt, and completes "The computer uses"."""
    parts: int


PLAIN = Method("tree search with random playouts", 0)
TREE = Method("tree search", GUIDE)
TREE_WITH_REPLIES = Method("tree search with remembered replies", GUIDE | REPLIES)
DEEPENING = Method("alpha-beta search", ALPHA_BETA)
HABITS = Method("learnt habits, with no search", NO_SEARCH | POLICY | PRIOR)
TREE_WITH_HABITS = Method("tree search with learnt habits", POLICY | PRIOR)
TREE_WITH_PRIOR = Method("tree search that tries learnt moves first", GUIDE | PRIOR)
TREE_WITH_VALUE = Method("tree search with a learnt evaluation", VALUE)
TREE_WITH_BOTH = Method("tree search with playouts and a learnt evaluation", VALUE | BLEND)
DEEPENING_WITH_VALUE = Method("alpha-beta search with a learnt evaluation", ALPHA_BETA | VALUE)
METHODS = (
    DEEPENING_WITH_VALUE, TREE_WITH_VALUE, TREE_WITH_BOTH, TREE_WITH_HABITS, TREE_WITH_PRIOR,
    HABITS, DEEPENING, TREE_WITH_REPLIES, TREE, PLAIN,
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Skill:
    """A method, with the weights that its parts need."""

    method: Method
    policy: Floats | None = None
    network: Floats | None = None
