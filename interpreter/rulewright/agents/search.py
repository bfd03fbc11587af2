"""Monte Carlo tree search, as a driver (see `engines.rig`).

Each player picks by UCB1 on their own result, and chance by its weights. A node is proved when
its player has a proved best possible result, or when all its children are proved. Players who
commit at the same time must not see each other's choice, so each picks by figures that are shared
among all the choices of those before them.
"""

from dataclasses import dataclass
from math import sqrt

from rulewright.agents.tree import UNTRIED, Tree
from rulewright.core.program import Mode
from rulewright.engines.rig import Rig
from rulewright.native.arrays import Floats, Ints, Longs
from rulewright.native.steps import Step
from rulewright.simulation.playouts import Dice, play_out

ROOT, WORK = range(2)
DEEPEST = 256
_CURIOSITY = 0.7
_WHIM = 8  # one commit in this many is at random, or two players' picks fall into step
_LOG_2 = 0.6931471805599453
_MOST_VISITS = 2_000_000_000


@dataclass
class Judge:
    """How a playout is valued."""

    players: int
    lowest: float
    span: float
    """Of the payoffs."""
    horizon: int
    """The most plies in a playout."""
    step: int
    """What values an unfinished game: the score or the evaluation."""
    sign: int
    """1 if more of that is better, -1 if less is, 0 if it tells nothing."""
    standing: Floats
    leads: Floats
    base: Floats
    """Each player's lead at the root."""
    swing: float = 0.0
    """How far leads have moved from the base in all the cut playouts together."""
    cuts: int = 0


@dataclass
class Search:
    tree: Tree
    old: Tree
    kept: int
    """The node of `old` to start from, or -1."""
    dice: Dice
    judge: Judge
    player: int
    plies_left: int
    playouts: int
    evenly: int
    """Whether to try the root's moves equally, as is right when the root is only a guess."""
    results: Floats
    moves: Longs
    weights: Longs
    path: Ints
    credit: Ints
    """At each depth, the node whose figures led to the choice."""
    choosers: Ints
    played: int = 0


def search(rig: Rig, job: Search) -> None:
    tree = job.tree
    if job.kept >= 0:
        tree.graft(job.old, job.kept)
    if job.judge.sign:
        find_leads(rig, ROOT, job.judge)
        for player in range(tree.players):
            job.judge.base[player] = job.judge.leads[player]
    while job.played < job.playouts and tree.visits[0] < _MOST_VISITS and not tree.proof[0]:
        depth = _descend(rig, job)
        # A fault that may never arise in the game must not stop the computer from moving.
        rig.recover()
        if rig.stopped():
            return
        _back_up(job, depth)
        job.played += 1


def _descend(rig: Rig, job: Search) -> int:
    """Walks down the tree and plays on from its edge, to fill `results`. Gives the depth."""
    tree = job.tree
    rig.copy(WORK, ROOT)
    node, depth, earlier_commit = 0, 0, 0
    while not tree.proof[node]:
        mode = rig.mode(WORK)
        if mode == Mode.OVER and not rig.failed():
            _value(rig, job)
            tree.prove(node, job.results, 0)
            return depth
        player = rig.actor(WORK) if depth else job.player
        if (
            rig.failed()
            or depth == min(DEEPEST, job.plies_left)
            or not (tree.first[node] or _expand(rig, job, node, player, earlier_commit))
        ):
            if not rig.failed():
                play_out(rig, WORK, job.dice, min(job.judge.horizon, job.plies_left - depth))
            _value(rig, job)
            return depth
        index = _pick(job, node, mode)
        earlier_commit = tree.tally[node] if mode == Mode.TOGETHER and rig.waiting(WORK) > 1 else 0
        job.credit[depth] = tree.tally[node] + index
        job.choosers[depth] = -1 if mode == Mode.CHANCE else player
        node = tree.first[node] + index
        depth += 1
        job.path[depth] = node
        rig.call(Step.APPLY, WORK, player, tree.move[node])
    for player in range(tree.players):
        job.results[player] = tree.proved[tree.proof[node] + player]
    return depth


def _expand(rig: Rig, job: Search, node: int, player: int, earlier_commit: int) -> bool:
    tree = job.tree
    fullness = 8 * tree.used // tree.room  # as memory runs out, only busy nodes get children
    if node and tree.visits[node] < 1 << fullness:
        return False
    if rig.offer(Step.MOVES, WORK, player) == 0 or tree.used + 2 * rig.offered() > tree.room:
        return False
    count, mode = rig.unpack(job.moves, job.weights, 0), rig.mode(WORK)
    first = tree.allot(count)
    for index in range(count):
        tree.move[first + index] = job.moves[index]
        tree.mean[first + index] = float(job.weights[index]) if mode == Mode.CHANCE else 0.0
        tree.doubt[first + index] = UNTRIED
    tree.first[node], tree.count[node], tree.tally[node] = first, count, first
    if mode == Mode.TOGETHER:
        # A block of shared figures has no children, so it can point to the next player's block.
        if earlier_commit and tree.count[earlier_commit] == count:
            tree.tally[node] = tree.first[earlier_commit]
            return True
        tree.tally[node] = tree.allot(count)
        for index in range(count):
            tree.doubt[tree.tally[node] + index] = UNTRIED
        if earlier_commit:
            tree.first[earlier_commit], tree.count[earlier_commit] = tree.tally[node], count
    return True


def _pick(job: Search, node: int, mode: int) -> int:
    tree = job.tree
    start, count, visits = tree.tally[node], tree.count[node], tree.visits[node]
    if mode == Mode.CHANCE:
        return _roll(job, start, count)
    if mode == Mode.TOGETHER:
        if job.dice.roll(_WHIM) == 0:
            return job.dice.roll(count)
        visits = 0
        for index in range(count):
            visits += tree.visits[start + index]
    curiosity = UNTRIED if job.evenly and node == 0 else _CURIOSITY * sqrt(_log(visits + 2))
    # Ties, as among untried moves, go to the first after a random place.
    place = job.dice.roll(count)
    best, chosen = -1.0, 0
    for _ in range(count):
        promise = tree.mean[start + place] + curiosity * tree.doubt[start + place]
        if promise > best:
            best, chosen = promise, place
        place = place + 1 if place + 1 < count else 0
    return chosen


def _roll(job: Search, start: int, count: int) -> int:
    weights, total = job.tree.mean, 0
    for index in range(count):
        total += int(weights[start + index])
    ticket, index = job.dice.roll(total), 0
    while ticket >= int(weights[start + index]):
        ticket -= int(weights[start + index])
        index += 1
    return index


def _log(number: int) -> float:
    """Roughly the natural logarithm, and the same on every engine and machine."""
    power = number.bit_length() - 1
    return (power + number / (1 << power) - 1.0) * _LOG_2


def _value(rig: Rig, job: Search) -> None:
    judge = job.judge
    if rig.mode(WORK) == Mode.OVER and not rig.failed():
        for player in range(judge.players):
            job.results[player] = result(rig, WORK, judge, player)
        return
    for player in range(judge.players):
        job.results[player] = 1.0 / max(judge.players, 2)
    if judge.sign and not rig.failed():
        find_leads(rig, WORK, judge)
        for player in range(judge.players):
            judge.swing += abs(judge.leads[player] - judge.base[player])
        judge.cuts += judge.players
        usual = 2.0 * judge.swing / judge.cuts + 1e-9
        for player in range(judge.players):
            gain = judge.leads[player] - judge.base[player]
            share = job.results[player]
            job.results[player] += share * gain / (abs(gain) + usual)


def result(rig: Rig, slot: int, judge: Judge, player: int) -> float:
    """A finished game's payoff, from 0 to 1."""
    return min(max((rig.payoff(slot, player) - judge.lowest) / judge.span, 0.0), 1.0)


def find_leads(rig: Rig, slot: int, judge: Judge) -> None:
    """How far each player stands ahead of the best of the others."""
    for player in range(judge.players):
        judge.standing[player] = judge.sign * float(rig.call(judge.step, slot, player, 0))
    for player in range(judge.players):
        rival = -1e300 if judge.players > 1 else 0.0
        for other in range(judge.players):
            if other != player:
                rival = max(rival, judge.standing[other])
        judge.leads[player] = judge.standing[player] - rival


def _back_up(job: Search, depth: int) -> None:
    tree = job.tree
    for level in range(depth):
        at = depth - 1 - level
        parent, node, chooser = job.path[at], job.path[at + 1], job.choosers[at]
        credit = job.credit[at]
        tree.visits[credit] += 1
        if chooser >= 0:
            share = 1.0 / tree.visits[credit]
            tree.mean[credit] += (job.results[chooser] - tree.mean[credit]) * share
            tree.doubt[credit] = sqrt(share)
        if credit != node:
            tree.visits[node] += 1
        elif tree.proof[node]:
            _settle(job, parent, node, chooser)
    tree.visits[0] += 1


def _settle(job: Search, parent: int, node: int, chooser: int) -> None:
    """Proves the parent of a proved node, if that can now be done."""
    tree = job.tree
    first, count = tree.first[parent], tree.count[parent]
    if chooser >= 0:
        tree.mean[node], tree.doubt[node] = tree.proved[tree.proof[node] + chooser], 0.0
        if tree.mean[node] >= 1.0 and not (job.evenly and parent == 0):
            tree.proof[parent] = tree.proof[node]
            return
    total, best = 0.0, first
    for child in range(first, first + count):
        if not tree.proof[child]:
            return
        total += tree.mean[child]
        best = child if tree.mean[child] > tree.mean[best] else best
    if chooser >= 0:
        tree.proof[parent] = tree.proof[best]
        return
    for player in range(tree.players):
        expected = 0.0
        for child in range(first, first + count):
            expected += tree.mean[child] * tree.proved[tree.proof[child] + player]
        job.results[player] = expected / total
    tree.prove(parent, job.results, 0)
