"""How much is played. Budgets are counts of work, so that a run is the same on any machine."""

from contextlib import suppress
from dataclasses import dataclass

from rulewright.core import luck
from rulewright.core.fuel import Fuel
from rulewright.core.nodes import Func
from rulewright.core.program import Failure
from rulewright.game import Game
from rulewright.reference.machine import Machine
from rulewright.validation.replay import advanced

PLAIN_EVERY = 8  # moves, at one of which the rules that forbid are counted

# In core nodes. Each is about a second's work, for all the settings together.
_NATIVE = 24_000_000_000
_REFERENCE = 20_000_000
_PLAIN_SHARE = 8  # the plain listing is charged far more fuel than it takes time
_OVERHEAD = 4000  # of a move, whatever the rules
_MEASURED_MOVES = 24
_MEASURED_NODES = 4_000_000


@dataclass(frozen=True)
class Budget:
    """For one setting."""

    moves: int
    """In whole games, on the engine that searches."""
    close_looks: int
    """Moves on the reference engine."""
    games: int
    """However short they are."""

    @classmethod
    def of(cls, game: Game, native: bool, effort: float) -> "Budget":
        cost = _cost(game)
        moves = int((_NATIVE if native else 2 * _REFERENCE) * effort) // cost
        return cls(max(moves, 8), max(int(_REFERENCE * effort) // cost, 4), int(20_000 * effort))


def _cost(game: Game) -> int:
    """The nodes run for a move, on average over the start of one game."""
    program, engine, fuel = game._program, game._engine.reference, Fuel()
    state, spent = game.start(), 0.0

    def run(func: Func, *args: int, share: int = 1) -> Machine:
        nonlocal spent
        slots, histories = state._position
        before = (state.previous or state)._position.slots
        machine = Machine(list(slots), histories, before, fuel=_MEASURED_NODES)
        try:
            engine.run(func, machine, args)
        finally:
            spent += (_MEASURED_NODES - machine.fuel + fuel.weight(func)) / share
        return machine

    with suppress(Failure):  # the search meets the same kind of fault, and explains it
        while state.ply < _MEASURED_MOVES and not state.over and spent < _MEASURED_NODES / 4:
            seat = state._seat(state.to_move[0])
            listed = run(program.quick(program.moves), seat)
            if not listed.ids:
                break
            move = listed.ids[luck.pick(0, 0, state.ply, listed.weights)]
            if state.ply % PLAIN_EVERY == 1:
                run(program.plain_moves, seat, share=_PLAIN_SHARE)
            run(program.apply, seat, move)
            state = advanced(state, move)
            run(program.inspect, seat, move)
    return _OVERHEAD + int(spent) // max(state.ply, 1)
