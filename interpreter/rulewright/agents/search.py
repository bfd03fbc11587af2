"""Monte Carlo tree search (UCT with the MCTS-Solver's proofs; sometimes RAVE or PUCT), as a kernel.

Each player picks by UCB1 on their own result, and chance by its weights. A node is proved when
its player has a proved best possible result, or when all its children are proved. Players who
commit at the same time must not see each other's choice, so each picks by figures that are shared
among all the choices of those before them (decoupled UCT).
"""

from dataclasses import dataclass
from math import sqrt

from rulewright.agents.judge import ROOT, WORK, Judge, set_base, value
from rulewright.agents.methods import BLEND, GUIDE, POLICY, REPLIES, VALUE
from rulewright.agents.network import Network, feed
from rulewright.agents.priors import set_priors
from rulewright.agents.rollout import Rollout, roll_out
from rulewright.agents.tree import UNTRIED, Tree
from rulewright.core.program import Mode
from rulewright.diagnostics.limits import PLAYERS
from rulewright.runtime.kernels.arrays import Ints, Longs
from rulewright.runtime.kernels.context import ExecutionContext
from rulewright.runtime.kernels.steps import Step
from rulewright.simulation.playouts import RandomGenerator, play_out

DEEPEST = 256
MOST_VISITS = 2_000_000_000
_EXPLORING = 8  # one commit in this many is at random, or two players' picks fall into step
_LOG_2 = 0.6931471805599453
_PRIOR_RAVE_VISITS = 4
_LEAST_VARIANCE = 0.0004
_PRIOR_WEIGHT = 4.0


@dataclass
class Search:
    tree: Tree
    old: Tree
    kept: int
    """The node of `old` to start from, or -1."""
    rng: RandomGenerator
    judge: Judge
    rollout: Rollout
    network: Network
    exploration: float
    rave_constant: int
    """After about so many visits, a move's own results outweigh its RAVE value. 0: no RAVE."""
    priors: bool
    """Whether moves are picked by PUCT."""
    player: int
    plies_left: int
    playouts: int
    moves: Longs
    weights: Longs
    path: Ints
    credit: Ints
    """At each depth, the node whose figures led to the choice."""
    choosers: Ints
    passed: Ints
    """At each depth, the proved move that was the best but was not tried; or 0."""
    makers: Longs
    """By move, the last playout in which it was made, with who made it first."""
    sure: int = 0
    """What the last selection passed."""
    played: int = 0
    total: float = 0.0
    squares: float = 0.0
    """Of the player's results."""
    spread: float = 0.5


def inherit(ctx: ExecutionContext, job: Search) -> None:
    if job.kept >= 0:
        job.tree.graft(job.old, job.kept)


def search(ctx: ExecutionContext, job: Search) -> None:
    tree = job.tree
    set_base(ctx, job.judge)
    while job.played < job.playouts and tree.visits[0] < MOST_VISITS and not tree.proof[0]:
        job.rollout.rewind()
        depth = _descend(ctx, job)
        # A fault that may never arise in the game must not stop the computer from moving.
        ctx.recover()
        if ctx.stopped():
            return
        if job.rave_constant:
            update_rave(job, depth)
        if job.rollout.parts & REPLIES:
            job.rollout.learn_replies(job.judge.results)
        count_playout(job)
        _backpropagate(job, depth)


def count_playout(job: Search) -> None:
    """Results that differ little call for less exploring, so their spread is kept."""
    result = job.judge.results[job.player]
    job.played += 1
    job.total += result
    job.squares += result * result
    if job.played % 32 == 0:
        mean = job.total / job.played
        variance = max(job.squares / job.played - mean * mean, _LEAST_VARIANCE)
        job.spread = sqrt(variance + 1.0 / job.played)


def simulate(ctx: ExecutionContext, job: Search, depth: int) -> None:
    """Plays on from the edge of the tree, and values the outcome."""
    parts = job.rollout.parts
    if not parts & VALUE or ctx.failed() or ctx.mode(WORK) == Mode.OVER:
        _play_on(ctx, job, depth)
        return
    feed(ctx, WORK, job.network)
    if parts & BLEND:
        _play_on(ctx, job, depth)
    for player in range(job.tree.players):
        guess, results = job.network.result(player), job.judge.results
        results[player] = (guess + results[player]) / 2.0 if parts & BLEND else guess


def _play_on(ctx: ExecutionContext, job: Search, depth: int) -> None:
    parts = job.rollout.parts
    most = 0 if ctx.failed() else min(job.judge.horizon, job.plies_left - depth)
    if job.rave_constant or parts & (GUIDE | REPLIES | POLICY):
        roll_out(ctx, WORK, job.rollout, job.rng, most)
    else:
        play_out(ctx, WORK, job.rng, most)
    value(ctx, WORK, job.judge)


def _descend(ctx: ExecutionContext, job: Search) -> int:
    """Walks down the tree and plays on from its edge, to fill `results`. Gives the depth."""
    tree = job.tree
    ctx.copy(WORK, ROOT)
    node, depth, earlier_commit = 0, 0, 0
    while not tree.proof[node]:
        mode = ctx.mode(WORK)
        if mode == Mode.OVER and not ctx.failed():
            value(ctx, WORK, job.judge)
            tree.prove(node, job.judge.results, 0)
            return depth
        player = ctx.actor(WORK) if depth else job.player
        if (
            ctx.failed()
            or depth == min(DEEPEST, job.plies_left)
            or not (tree.first[node] or expand(ctx, job, node, player, earlier_commit))
        ):
            simulate(ctx, job, depth)
            return depth
        index = select(job, node, mode)
        earlier_commit = (
            tree.statistics[node] if mode == Mode.TOGETHER and ctx.waiting(WORK) > 1 else 0
        )
        job.passed[depth] = job.sure
        job.credit[depth] = tree.statistics[node] + index
        job.choosers[depth] = -1 if mode == Mode.CHANCE else player
        node = tree.first[node] + index
        depth += 1
        job.path[depth] = node
        ctx.call(Step.APPLY, WORK, player, tree.move[node])
        job.rollout.record(player, tree.move[node])
    for player in range(tree.players):
        job.judge.results[player] = tree.proved[tree.proof[node] + player]
    return depth


def expand(ctx: ExecutionContext, job: Search, node: int, player: int, earlier_commit: int) -> bool:
    """Gives the node its children, if it has earned them and there is room."""
    tree = job.tree
    fullness = 8 * tree.used // tree.room  # as memory runs out, only busy nodes get children
    if node and tree.visits[node] < 1 << fullness:
        return False
    if ctx.offer(Step.MOVES, WORK, player) == 0 or tree.used + 2 * ctx.offered() > tree.room:
        return False
    count, mode = ctx.unpack(job.moves, job.weights, 0), ctx.mode(WORK)
    first = tree.allot(count)
    for index in range(count):
        tree.move[first + index] = job.moves[index]
        tree.mean[first + index] = float(job.weights[index]) if mode == Mode.CHANCE else 0.0
        tree.uncertainty[first + index] = UNTRIED
        if job.rave_constant:
            tree.rave_value[first + index] = 0.5
            tree.rave_visits[first + index] = _PRIOR_RAVE_VISITS
    tree.first[node], tree.count[node], tree.statistics[node] = first, count, first
    if mode != Mode.CHANCE and job.priors:
        set_priors(ctx, tree, node, player, job.rollout, job.network)
    if mode == Mode.TOGETHER:
        # A block of shared figures has no children, so it can point to the next player's block.
        if earlier_commit and tree.count[earlier_commit] == count:
            tree.statistics[node] = tree.first[earlier_commit]
            return True
        tree.statistics[node] = tree.allot(count)
        for index in range(count):
            tree.uncertainty[tree.statistics[node] + index] = UNTRIED
        if earlier_commit:
            tree.first[earlier_commit], tree.count[earlier_commit] = tree.statistics[node], count
    return True


def select(job: Search, node: int, mode: int) -> int:
    tree = job.tree
    start, count, visits = tree.statistics[node], tree.count[node], tree.visits[node]
    job.sure = 0
    if mode == Mode.CHANCE:
        return _roll(job, start, count)
    if mode == Mode.TOGETHER:
        if job.rng.below(_EXPLORING) == 0:
            return job.rng.below(count)
        visits = 0
        for index in range(count):
            visits += tree.visits[start + index]
    exploration = job.exploration * job.spread * sqrt(_log(visits + 2))
    mean = 0.0
    if job.priors:
        exploration, mean = _PRIOR_WEIGHT * job.spread * sqrt(visits + 1), _mean(tree, start, count)
    # Ties, as among untried moves, go to the first after a random place.
    place = job.rng.below(count)
    best, chosen, sure = -1.0, place, 0
    for _ in range(count):
        child = start + place
        ucb = tree.mean[child] + exploration * tree.uncertainty[child]
        if tree.uncertainty[child] == 0.0:
            sure = child if sure == 0 or ucb > tree.mean[sure] else sure
        else:
            if job.rave_constant:
                ucb = _with_rave(job, child, exploration)
            elif job.priors:
                tries = tree.visits[child]
                bonus = exploration * tree.prior[tree.first[node] + place]
                ucb = (tries * tree.mean[child] + mean + bonus) / (tries + 1)
            if ucb > best:
                best, chosen = ucb, place
        place = place + 1 if place + 1 < count else 0
    # A proved move has no more to teach, so another is tried even when the proved one is better.
    job.sure = sure if sure and tree.mean[sure] >= best else 0
    return chosen


def _mean(tree: Tree, start: int, count: int) -> float:
    """Of all these moves' results. Each is taken to have had one such result, to begin with."""
    total, visits = 0.0, 0
    for child in range(start, start + count):
        total += tree.visits[child] * tree.mean[child]
        visits += tree.visits[child]
    return total / max(visits, 1)


def _with_rave(job: Search, node: int, exploration: float) -> float:
    tree = job.tree
    visits = tree.rave_visits[node]
    weight = float(visits * job.rave_constant) / (visits + job.rave_constant)
    total = tree.visits[node] * tree.mean[node] + weight * tree.rave_value[node]
    return total / (tree.visits[node] + weight) + exploration * min(tree.uncertainty[node], 1.0)


def _roll(job: Search, start: int, count: int) -> int:
    weights, total = job.tree.mean, 0
    for index in range(count):
        total += int(weights[start + index])
    ticket, index = job.rng.below(total), 0
    while ticket >= int(weights[start + index]):
        ticket -= int(weights[start + index])
        index += 1
    return index


def _log(number: int) -> float:
    """Roughly the natural logarithm, and the same on every engine and machine."""
    power = number.bit_length() - 1
    return (power + float(number) / (1 << power) - 1.0) * _LOG_2


def update_rave(job: Search, depth: int) -> None:
    """Credits each move of the tree's path that its player made at any time later (RAVE)."""
    tree, rollout, stamp = job.tree, job.rollout, (job.played + 1) * PLAYERS
    for back in range(rollout.logged - depth):
        entry = rollout.log[rollout.logged - 1 - back]
        job.makers[entry // PLAYERS] = stamp + entry % PLAYERS
    for level in range(depth):
        parent, chooser = job.path[depth - 1 - level], job.choosers[depth - 1 - level]
        if chooser < 0:
            continue
        job.makers[tree.move[job.path[depth - level]]] = stamp + chooser
        result = job.judge.results[chooser]
        for child in range(tree.first[parent], tree.first[parent] + tree.count[parent]):
            if job.makers[tree.move[child]] == stamp + chooser:
                tree.rave_visits[child] += 1
                surprise = result - tree.rave_value[child]
                tree.rave_value[child] += surprise / tree.rave_visits[child]


def _backpropagate(job: Search, depth: int) -> None:
    tree = job.tree
    for level in range(depth):
        at = depth - 1 - level
        parent, node, chooser = job.path[at], job.path[at + 1], job.choosers[at]
        credit = job.credit[at]
        tree.visits[credit] += 1
        if chooser >= 0:
            tree.learn(credit, job.judge.results[chooser])
        if credit != node:
            tree.visits[node] += 1
        elif tree.proof[node]:
            _prove_parent(job, parent, node, chooser)
        if job.passed[at]:
            for player in range(tree.players):
                job.judge.results[player] = tree.proved[tree.proof[job.passed[at]] + player]
    tree.visits[0] += 1


def _prove_parent(job: Search, parent: int, node: int, chooser: int) -> None:
    """Proves the parent of a proved node, if that can now be done."""
    tree = job.tree
    first, count = tree.first[parent], tree.count[parent]
    if chooser >= 0:
        tree.mean[node], tree.uncertainty[node] = tree.proved[tree.proof[node] + chooser], 0.0
        if tree.mean[node] >= 1.0:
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
        job.judge.results[player] = expected / total
    tree.prove(parent, job.judge.results, 0)
