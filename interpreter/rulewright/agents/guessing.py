"""The tree search in a game with secrets, as a driver (see `engines.rig`).

Each playout starts from the sampler's current guess, which is stirred in between. A node stands
for all the positions that look alike to the player who chooses there, so nobody in the search
picks a move by what they could not see. Nothing can be proved from guesses.
"""

from dataclasses import dataclass

from rulewright.agents.judge import set_base
from rulewright.agents.sampling.chain import stir
from rulewright.agents.sampling.replay import Chain
from rulewright.agents.sampling.senses import EXACT, PRINT
from rulewright.agents.search import (
    DEEPEST,
    MOST_VISITS,
    ROOT,
    WORK,
    Search,
    count_playout,
    expand,
    finish,
    pick,
)
from rulewright.core.program import Mode
from rulewright.runtime.kernels.arrays import Ints, Longs
from rulewright.runtime.kernels.rig import Rig
from rulewright.runtime.kernels.steps import Step
from rulewright.simulation.playouts import play_out

PLACE_BYTES = 12
_PROBES = 8
_STIRRING = 16  # plies replayed by the sampler, for each playout


@dataclass
class Guessing:
    search: Search
    chain: Chain
    places: int
    sights: Longs
    nodes: Ints
    """A hash table from what a player sees at some depth to its node."""


def search_guesses(rig: Rig, job: Guessing) -> None:
    """The chain is ready, and the root has its children."""
    search, tree = job.search, job.search.tree
    set_base(rig, ROOT, search.judge)
    job.chain.budget = 0
    while search.played < search.playouts and tree.visits[0] < MOST_VISITS:
        depth = _descend(rig, job)
        rig.recover()
        if rig.stopped():
            return
        for level in range(depth):
            tree.visits[search.credit[level]] += 1
            tree.learn(search.credit[level], search.judge.results[search.choosers[level]])
        count_playout(search)
        job.chain.budget += _STIRRING
        while job.chain.budget > 0 and not rig.stopped():
            job.chain.budget -= 1
            stir(rig, job.chain)


def _descend(rig: Rig, job: Guessing) -> int:
    """Gives the number of choices made in the tree."""
    search, tree = job.search, job.search.tree
    rig.copy(WORK, ROOT)
    node, depth, plies, player = 0, 0, 0, search.player
    while node >= 0:
        child = tree.first[node] + pick(search, node, Mode.PLAYER)
        tree.visits[node] += 1
        search.credit[depth], search.choosers[depth] = child, player
        rig.call(Step.APPLY, WORK, player, tree.move[child])
        depth, plies, node = depth + 1, plies + 1, -1
        while not rig.failed() and rig.mode(WORK) == Mode.CHANCE and plies < search.plies_left:
            if play_out(rig, WORK, search.dice, 1) == 0:
                break
            plies += 1
        mode, player = rig.mode(WORK), rig.actor(WORK)
        choice = not rig.failed() and mode != Mode.OVER and mode != Mode.CHANCE
        if choice and depth < DEEPEST and plies < search.plies_left and tree.visits[child]:
            node = _node(rig, job, player, depth)
    finish(rig, search, plies)
    return depth


def _node(rig: Rig, job: Guessing, player: int, depth: int) -> int:
    """The node for what the player now sees, or -1 if it has no children yet."""
    tree = job.search.tree
    sight = rig.call(PRINT, WORK, player, EXACT) << 16 | depth << 4 | player
    for probe in range(_PROBES):
        place = (sight % 1_000_000_007 + probe) % job.places
        node = job.nodes[place]
        if node == 0 and tree.used < tree.room:
            job.sights[place], job.nodes[place] = sight, tree.allot(1)
            return -1
        if job.sights[place] == sight:
            if tree.first[node]:
                return node
            tree.visits[node] += 1
            return node if not rig.failed() and expand(rig, job.search, node, player, 0) else -1
    return -1
