"""A bound on a game's length: the longest path through the graph of its positions.

The graph is built breadth first, and peeled in topological order, one ply at a time. A game whose
graph has a cycle, or is too large to build, is bounded only by its ply limit. No clock is read, so
every machine finds the same bound.
"""

from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError
from rulewright.game import Game, State

_MOVES, _MOVES_IF_SMALL = 500, 30_000  # to try; each takes about a tenth of a millisecond
_SMALL_TREE = 10_000_000


@lru_cache(maxsize=8)
def most_plies(game: Game) -> int | None:
    """No game is longer. None if only the default ply limit is known to end it."""
    start = game.start()
    try:
        graph = _graph(start, _MOVES_IF_SMALL if _looks_small(start) else _MOVES)
        if graph:
            return min(start.ply + _longest_path(graph), game.ply_limit)
    except (CycleError, RulesetError):  # a fault is raised again if play ever reaches it
        pass
    return game.ply_limit if game.ply_limit < limits.PLIES else None


def _looks_small(state: State) -> bool:
    """Knuth's estimate of a tree's size: the product of the choices along one path."""
    leaves = 1
    while (moves := state.moves()) and leaves <= _SMALL_TREE and state.ply < _MOVES:
        state, leaves = state.play(moves[len(moves) // 2]), leaves * len(moves)
    return state.over and leaves <= _SMALL_TREE


def _graph(start: State, budget: int) -> dict[int, list[int]] | None:
    """By a position's number, those of the positions that follow it."""
    states, numbers, graph = [start], {start: 0}, dict[int, list[int]]()
    for number, state in enumerate(states):
        graph[number], moves = [], state.moves()
        if (budget := budget - len(moves)) < 0:
            return None
        for child in map(state.play, moves):
            graph[number].append(numbers.setdefault(child, len(states)))
            if len(numbers) > len(states):
                states.append(child)
    return graph


def _longest_path(graph: dict[int, list[int]]) -> int:
    sorter, length = TopologicalSorter(graph), -1
    sorter.prepare()
    while ready := sorter.get_ready():
        sorter.done(*ready)
        length += 1
    return length
