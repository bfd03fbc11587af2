"""How much is played. Budgets are counts of work, so that a run is the same on any machine."""

from dataclasses import dataclass

from rulewright.core import luck
from rulewright.core.fuel import Fuel
from rulewright.core.program import Failure
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError
from rulewright.game import Game
from rulewright.reference.machine import Machine
from rulewright.validation.replay import advanced

PLAIN_EVERY = 8  # moves, at one of which the rules that forbid are counted

# In core nodes. Each is about a second's work, for all the settings together.
_NATIVE = 6_000_000_000
_REFERENCE = 6_000_000
_OVERHEAD = 600  # of a move, whatever the rules
_MEASURED_MOVES = 24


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
        moves = int((_NATIVE if native else 4 * _REFERENCE) * effort) // cost
        return cls(max(moves, 8), max(int(_REFERENCE * effort) // cost, 4), int(20_000 * effort))


def _cost(game: Game) -> int:
    """The nodes run for a move, on average over the start of one game."""
    program, engine, fuel = game._program, game._engine.reference, Fuel()
    state, spent = game.start(), 0
    try:
        while state.ply < _MEASURED_MOVES and not state.over and spent < _REFERENCE // 8:
            move = state.moves()[luck.pick(0, 0, state.ply, state.weights())]
            seat, (slots, histories) = state._seat(state.to_move[0]), state._position
            machine = Machine(list(slots), histories, slots)
            for func, share in (
                (program.moves, 1),
                (program.plain_moves, PLAIN_EVERY),
                (program.apply, 1),
                (program.inspect, 1),
            ):
                machine.fuel = limits.FUEL
                engine.run(func, machine, [seat, move.id][: len(func.params)])
                spent += (limits.FUEL - machine.fuel + fuel.weight(func)) // share
            state = advanced(state, move.id)
    except (Failure, RulesetError):
        pass  # the search meets the same kind of fault, and explains it
    return _OVERHEAD + spent // max(state.ply, 1)
