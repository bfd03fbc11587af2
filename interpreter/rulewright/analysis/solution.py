"""`solve`: the exact value of a small game, or as much of it as a budget allows."""

from __future__ import annotations

import time
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rulewright.analysis.records import Bounds, SolutionData
from rulewright.analysis.solver import Solver, Unsuitable
from rulewright.analysis.tally import has_margins
from rulewright.core.program import Failure, Position
from rulewright.diagnostics.errors import usage
from rulewright.game import Game, State, internal
from rulewright.game.internal import compiled
from rulewright.simulation.faults import explained

_CENSUS_STEPS = 150_000
_LAPS_WITH_LUCK = 3  # round a cycle of luck, bounds close in for ever and never meet


@dataclass(frozen=True, repr=False)
class Solution(SolutionData):
    def text(self, width: int = 80) -> str:
        from rulewright.analysis.presentation import verdict

        return verdict.solution(self, width)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Solution of {self.title}: {self.value if self.solved else 'unfinished'}>"


class _Spent(Exception):
    pass


class _Budget(NamedTuple):
    deadline: float
    most_bytes: float

    def spend(self, used: int) -> None:
        if used > self.most_bytes:
            raise _Spent("memory")
        if time.monotonic() > self.deadline:
            raise _Spent("time")


def solve(start: Game | State, *, seconds: float = 60, megabytes: float = 1000) -> Solution:
    """Solves a game from its start, or from a state. The ply limit plays no part.

    Past either budget, or on Ctrl-C, it gives what is proved so far. Raises `UsageError` for a
    game with secrets, simultaneous moves, over two players, or cycles that leave it no value.
    """
    if not isinstance(start, Game | State):
        raise TypeError(f"{start!r} is not a game. Use `rulewright.load` to get one.")
    state = start.start() if isinstance(start, Game) else start
    game = state.game
    if not (seconds > 0 and megabytes > 0):
        raise usage(game.file, "wrong-count", "The time and the memory must be above zero.")
    solver = Solver(game, _Budget(time.monotonic() + seconds, megabytes * 1e6).spend)
    try:
        if game.has_secrets:
            raise Unsuitable("it has secrets, and the solver needs both players to see everything")
        if len(game.players) > 2:
            raise Unsuitable(f"it has {len(game.players)} players, and the solver handles two")
        return _solution(state, solver)
    except Unsuitable as reason:
        raise usage(game.file, "unsolvable", f"{game.title} cannot be solved: {reason}.") from None
    except Failure as failure:
        raise explained(state, failure, solver.line) from None


def _solution(state: State, solver: Solver) -> Solution:
    game, root = state.game, internal.position(state)
    actor, moves, _ = solver.options(root)
    children, stopped, reachable = {}, None, None
    for move in moves:
        solver.line = [move]
        children[move] = compiled(game).engine.apply(root, actor, move)
    try:
        stopped = _deepen(solver, root, children)
        if len(solver.bounds) < _CENSUS_STEPS // 2:
            reachable = solver.census(root, _CENSUS_STEPS)
    except (_Spent, KeyboardInterrupt) as stop:
        if any(low < high for low, high in map(solver.known, (root, *children.values()))):
            stopped = stopped or (str(stop) if isinstance(stop, _Spent) else "interrupted")
    bounds = Bounds(*map(Fraction, solver.known(root)))
    solved = bounds.low == bounds.high
    if stopped == "cycles" and not solved:
        raise Unsuitable(
            "play can go round in circles, and no rule says what endless play is worth. "
            "A rule that ends the game after so many turns would give it a value"
        )
    values = {
        str(game.move(m)): Bounds(*map(Fraction, solver.known(c))) for m, c in children.items()
    }
    luck = bool(moves) and game.move(moves[0]).chance
    best = [
        name
        for name, each in values.items()
        if solved and not luck and (each.high if actor else each.low) == bounds.low
    ]
    plain = solved and not has_margins(game)
    winners = (name for name, won in zip(game.players, (1, -1), strict=False) if bounds.low == won)
    return Solution(
        game=game.name,
        title=game.title,
        player=game.players[0],
        to_move="chance" if luck else game.players[actor] if moves else None,
        solved=solved,
        value=bounds.low if solved else None,
        exact=str(bounds.low) if solved else None,
        bounds=bounds,
        winner=next(winners, None) if plain else None,
        best_moves=best,
        moves=values,
        positions=reachable or len(solver.bounds),
        all_positions=reachable is not None,
        stopped=stopped,
        _game=game,
    )


def _deepen(solver: Solver, root: Position, children: dict[int, Position]) -> str | None:
    """Searches ever deeper, until the root and each move have a value or nothing more can."""
    depth, laps = 1, 0
    targets = [([], root), *(([move], child) for move, child in children.items())]
    while any(low < high for low, high in (solver.known(each) for _, each in targets)):
        proofs, solver.met_horizon = solver.proofs, False
        for sign in 1, -1:
            solver.begin(sign)
            for line, position in targets:
                solver.line = list(line)
                solver.prove(position, depth - len(line))
        if solver.met_horizon:
            depth *= 2
        elif solver.met_cycle:
            laps += solver.met_luck
            if proofs == solver.proofs or laps > _LAPS_WITH_LUCK:
                unvalued = (low < high for low, high in (solver.known(p) for _, p in targets))
                return "cycles" if any(unvalued) else None
    return None
