"""A spoilt ruleset is refused at a true place, or it runs. There is never a traceback.

tests/benchmarks/mutants.py tries as many more as wanted.
"""

import random
from collections import Counter

import pytest

import rulewright
from errors.mutants import mutant_of, outcome
from errors.wrong_types import HOST, SLOT, mistyped


@pytest.mark.parametrize("seed", range(3))
def test_mutants_of_the_bundled_games(seed):
    outcomes = Counter(outcome(*mutant_of(game.name, seed)) for game in rulewright.bundled())
    assert outcomes["refused"] and outcomes["ran"]


def test_values_of_the_wrong_type():
    assert outcome(SLOT.sub(r"\1", HOST), random.Random(0)) == "ran"
    lucks = map(random.Random, range(40))
    outcomes = Counter(outcome(mistyped(luck)[0], luck) for luck in lucks)
    assert outcomes["refused"] and outcomes["ran"]
