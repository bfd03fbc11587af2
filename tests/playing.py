"""Ways through a game, for tests that need states to look at."""

import random
from fractions import Fraction

from rulewright.agents import observe


def random_states(game, seed, plies=10_000):
    """The states of one random game, from the first."""
    dice, states = random.Random(seed), [game.start()]
    while not (state := states[-1]).over and state.ply < plies:
        states.append(state.play(dice.choices(state.moves(), state.weights())[0]))
    return states


def histories(state, plies=10_000, odds=Fraction(1)):
    """Every state from this one on, with its probability when all play uniformly at random."""
    yield state, odds
    weights = state.weights()
    for move, weight in zip(state.moves(), weights, strict=True) if state.ply < plies else ():
        yield from histories(state.play(move), plies, odds * weight / sum(weights))


def contest(game, seats, seed):
    """The last state of a game between agents."""
    dice, state = random.Random(seed), game.start()
    while not state.over:
        player = state.to_move[0]
        if player == "chance":
            state = state.play(dice.choices(state.moves(), state.weights())[0])
        else:
            state = state.play(seats[player].choose(observe(state, player)), player)
    return state
