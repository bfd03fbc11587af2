"""Sizes a game up from a few random games. No clock is read, so every machine plans alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.core.fuel import Fuel
from rulewright.core.program import Position
from rulewright.diagnostics import limits
from rulewright.game import Game, internal
from rulewright.game.internal import compiled
from rulewright.runtime.kernels.steps import Step
from rulewright.runtime.reference.machine import Machine
from rulewright.simulation import Batch, Played, random_games
from rulewright.simulation.batches import listing_step
from rulewright.simulation.playouts import drawing_steps

_GAMES, _FEW_GAMES = 100, 10
_WEIGHED = 24


@dataclass(frozen=True)
class Profile:
    plies: float
    decisions: float
    """A game, on average."""
    branching: float
    fuel: float
    """To draw a move at random, and make it."""
    lowest_leads: bool
    """The score is one to avoid."""
    cooperative: bool
    """Everyone wins or loses together, so there is no rival to measure against."""
    guided: float = 0.0
    """As `fuel`, for a move of the strategy that guides the computer's playouts; if any does."""


def profile(game: Game) -> Profile:
    batch = random_games(game.start(), 0, 0, _GAMES, tallied=True, most_failures=1)
    raise_any_fault(batch)
    games, program = list(batch), compiled(game).program
    agreement = sum(
        (max(each.scores) == each.scores[winner]) - (min(each.scores) == each.scores[winner])
        for each in games
        for winner in each.winners
    )
    alike = all(len(set(each.payoffs)) == 1 for each in games)
    # Random players may never score in a game that is played together for a payoff.
    for_payoff = all(ending.payoff for ending in compiled(game).model.endings)
    for_payoff &= game.payoff_sum is None and not all(each.cut_short for each in games)
    return Profile(
        max(len(batch.moves) / _GAMES, 1),
        batch.decisions / _GAMES,
        batch.choices / max(batch.decisions, 1),
        _fuel(game, games[0], drawing_steps(program)),
        agreement < -_GAMES // 4,
        len(game.players) == 1 or (alike and (for_payoff or any(any(x.payoffs) for x in games))),
        _fuel(game, games[0], (Step.GUIDE, Step.APPLY)) if program.strategies.guide else 0,
    )


def scripted(game: Game, agents: Sequence[str]) -> tuple[float, float]:
    """The plies of a game between strategies, and the fuel of one. Random play is no guide."""
    batch = random_games(game.start(), 0, 0, _FEW_GAMES, most_failures=1, lineups=[agents])
    raise_any_fault(batch)
    steps = {listing_step(game, name) for name in agents}
    fuel = sum(_fuel(game, batch[0], (step, Step.APPLY)) for step in steps) / len(steps)
    return len(batch.moves) / _FEW_GAMES, fuel


def raise_any_fault(batch: Batch) -> None:
    if batch.failures and (error := batch[min(batch.failures)].error):
        raise error


def _fuel(game: Game, played: Played, steps: Sequence[Step]) -> float:
    engine, program, weights = compiled(game).engine, compiled(game).program, Fuel()

    def spent(step: Step, position: Position, *args: int) -> int:
        func, machine = step.of(program), Machine(list(position.slots), position.histories)
        engine.reference.run(func, machine, args[: len(func.params)])
        return limits.FUEL - machine.fuel + weights.weight(func)

    position, costs = internal.position(game.start()), []
    for ply, (move, mover) in enumerate(zip(played.moves, played.movers, strict=True)):
        player = max(mover, -1 - mover)
        if ply % (len(played.moves) // _WEIGHED + 1) == 0:
            costs.append(sum(spent(s, position, player, move) for s in steps))
        position = engine.apply(position, player, move)
    return sum(costs) / max(len(costs), 1)
