"""Turns a failure met in a kernel into the error that playing by hand would have raised."""

from collections.abc import Sequence

from rulewright.core.program import Failure
from rulewright.diagnostics.errors import RulesetError
from rulewright.game import State
from rulewright.game.internal import compiled


def explained(state: State, failure: Failure, moves: Sequence[int] | None) -> RulesetError:
    """`moves` lead from `state` to the failure, if they are known."""
    game = state.game
    if moves is None:
        return compiled(game).error(failure, None)
    before = [str(move) for _, move in state.history]
    return compiled(game).error(failure, before + [str(game.move(move)) for move in moves])
