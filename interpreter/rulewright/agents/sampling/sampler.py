"""Sets the kernel in `chain` to work on one player's information."""

from collections.abc import Hashable, Sequence
from weakref import WeakKeyDictionary

from rulewright.agents.sampling.chain import fit
from rulewright.agents.sampling.evidence import HIDDEN, Evidence, evidence, observations
from rulewright.agents.sampling.observation import HASH, observing_program
from rulewright.agents.sampling.replay import CHECKPOINTS, Chain, Guess
from rulewright.core.luck import pick
from rulewright.core.program import Position, Program
from rulewright.game import Game, State, internal
from rulewright.game.internal import compiled
from rulewright.runtime import Engine, select
from rulewright.runtime.kernels.arrays import floats, longs, longs_of, signed
from rulewright.runtime.kernels.context import ExecutionContext, Runner
from rulewright.runtime.kernels.steps import Step
from rulewright.simulation.playouts import RandomGenerator

STEPS = (Step.MOVES, Step.APPLY, Step.REFUSAL, HASH)
BUDGET = {"native": 4_000_000, "reference": 100_000, "plain": 100_000}
"""Plies played for one sample: a second or so of native code, and some ten of the reference."""
_DEARER = 8  # times as long a ply takes, where steps pause
_FOGGY = 32  # the same, where each ply asks who sees each unit
_MOST_CHECKPOINTS = 64

_engines: WeakKeyDictionary[Program, Engine] = WeakKeyDictionary()


def sample(game: Game, player: str, information: Hashable, seed: int) -> State:
    """A state that gives `player` this same information, drawn using nothing else.

    If none is found within a budget of steps, it is the nearest fit: the two can be told apart by
    comparing `information`. The same arguments always give the same state.
    """
    return sample_on(engine_for(game), game, player, information, seed, 0)


def sample_on(
    engine: Engine, game: Game, player: str, information: Hashable, seed: int, plies: int
) -> State:
    """On an engine for the `observing_program`, and within so many plies unless that is 0."""
    seen = evidence(game, player, observations(player, information))
    chain = new_chain(game, seen, seed)
    if seen.earlier[seen.plies]:
        work = chain.mixing_steps * seen.plies * (_FOGGY if compiled(game).model.has_fog else 1)
        runner = engine.runner([fit], STEPS, work)
        chain.budget = min(budget_for(game, runner), plies or BUDGET["native"])
        runner.run(fit, [(context_for(game, runner, chain), chain)])
    return _played(game, seen, chain.guess.moves, seed)


def budget_for(game: Game, runner: Runner) -> int:
    model = compiled(game).model
    return BUDGET[runner.name] // (_FOGGY if model.has_fog else _DEARER if model.machine else 1)


def engine_for(game: Game) -> Engine:
    if compiled(game).program not in _engines:
        _engines[compiled(game).program] = select(
            observing_program(game), compiled(game).engine.name
        )
    return _engines[compiled(game).program]


def new_chain(game: Game, seen: Evidence, seed: int, hunch: Sequence[int] = ()) -> Chain:
    """`hunch` is a guess to start from, as was made earlier in the same game."""
    size, gap = seen.plies + 1, seen.plies // _MOST_CHECKPOINTS + 4
    guess, trial = (
        Guess(longs(size), floats(size), longs(size), longs(size), longs(size)) for _ in range(2)
    )
    guess.exact[0] = seen.exact[0]
    for ply in range(seen.plies):
        known = seen.seen[ply] != HIDDEN or ply >= len(hunch)
        guess.moves[ply] = seen.seen[ply] if known else hunch[ply]
    choices = [seen.high[ply] - seen.low[ply] for ply in seen.hidden[: seen.earlier[seen.plies]]]
    steps = sum(min(2 * count, 24) for count in choices) + 2 * min(max(choices, default=0), 200)
    ids, weights = longs(game.action_count), longs(game.action_count)
    return Chain(
        seen, guess, trial, RandomGenerator(signed(seed)), len(game.rules), ids, weights,
        gap, longs_of([0] * (size // gap + 1)), longs(size), longs(size), longs(size),
        BUDGET["native"], steps,
    )  # fmt: skip


def context_for(game: Game, runner: Runner, chain: Chain) -> ExecutionContext:
    return runner.context(first_position(game), CHECKPOINTS + 2 * len(chain.side))


def first_position(game: Game) -> Position:
    slots, histories = internal.position(_first(game))
    return Position(slots + engine_for(game).program.blank.slots[len(slots) :], histories)


def _first(game: Game) -> State:
    return internal.trail(game.start())[0]


def _played(game: Game, seen: Evidence, moves: Sequence[int], seed: int) -> State:
    """Where a guess is not legal, a move is made at random."""
    state = _first(game)
    for ply in range(seen.plies):
        if state.over:
            break
        player = game.players[seen.actor[ply]]
        player = player if player in state.to_move else state.to_move[0]
        legal, weights = internal.legal(state, player)
        move = moves[ply] if moves[ply] in legal else legal[pick(seed, 0, ply, weights)]
        state = internal.after(state, game.move(move), player)
    return state
