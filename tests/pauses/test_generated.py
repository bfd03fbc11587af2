"""The state machine that steps are compiled to does what running the steps directly does."""

import random

import pytest

import rulewright
from pauses.direct import World
from pauses.generated import Ruleset
from thorough import some

ENGINES = ("plain", "reference", "native")


def agree(seed, engines, games=2, plies=120):
    ruleset, luck = Ruleset(seed), random.Random(seed)
    sources = {"made.yaml": ruleset.text()}
    starts = [rulewright.load("made.yaml", engine=e, sources=sources).start() for e in engines]
    for _ in range(games):
        world, states, answer = World(), starts, None
        steps = ruleset.play(world)
        for _ in range(plies):
            try:
                asked = steps.send(answer)
            except StopIteration:
                asked = None
            for state in states:
                assert state.scores == world.scores(), state
                assert state.to_move == ((asked.who,) if asked else ()), state
                if asked:
                    offered = dict(zip(map(str, state.moves()), state.weights(), strict=True))
                    assert offered == asked.weights, state
                    assert asked.who == "chance" or state.prompt(asked.who) == asked.prompt
            if not asked:
                assert len({state.digest() for state in states}) == 1
                break
            answer = luck.choice(sorted(asked.weights))
            states = [state.play(answer) for state in states]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.slow
def test_generated_steps(seed):
    agree(seed, ENGINES if seed == 3 else [ENGINES[seed % 4 == 0]], games=1, plies=50)


@pytest.mark.slow
@pytest.mark.parametrize("seed", some(range(100, 116)))
def test_many_generated_steps_on_every_engine(seed):
    agree(seed, ENGINES, games=4)
