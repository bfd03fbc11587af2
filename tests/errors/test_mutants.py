"""A spoilt ruleset is refused at a true place, or it runs. There is never a traceback.

tests/benchmarks/mutants.py tries as many more as wanted.
"""

import random
from collections import Counter

import pytest

from errors.mutants import PAUSING, mutant_of, outcome, spoilt_drawing, spoilt_pauses
from errors.wrong_types import HOSTS, SLOT, mistyped
from loading import BUNDLED, SMALL
from thorough import some


@pytest.mark.slow
@pytest.mark.parametrize("seed", some([1, 0, 2], 3))
def test_mutants_of_the_bundled_games(seed):
    outcomes = Counter(outcome(*mutant_of(name, seed)) for name in (BUNDLED if seed else SMALL))
    assert outcomes["refused"] and outcomes["ran"]


@pytest.mark.slow
def test_values_of_the_wrong_type():
    lucks = map(random.Random, range(40))
    outcomes = Counter(outcome(mistyped(luck)[0], luck) for luck in lucks)
    assert outcomes["refused"] and outcomes["ran"]


@pytest.mark.parametrize("host", HOSTS, ids=["small", "large", "layout"])
def test_what_is_spoilt_runs_on_both_engines_before(host):
    assert outcome(SLOT.sub(r"\1", host), random.Random(0), native=True) == "ran"


@pytest.mark.slow
def test_spoilt_tables_and_layouts():
    outcomes = Counter(spoilt_drawing(random.Random(seed)) for seed in range(60))
    assert outcomes["refused"] and outcomes["ran"]


@pytest.mark.slow
@pytest.mark.parametrize("part", some(range(2)))
def test_mutants_on_the_native_engine(part):
    outcomes = Counter()
    for seed, name in enumerate(SMALL[part::4], 100 * part + 1000):
        outcomes[outcome(*mutant_of(name, seed), native=True)] += 1
    for luck in map(random.Random, range(100 * part + 1000, 100 * part + 1040)):
        outcomes[outcome(mistyped(luck)[0], luck, native=True)] += 1
        outcomes[spoilt_drawing(luck, native=True)] += 1
    assert outcomes["ran"] >= 10


@pytest.mark.parametrize("part", range(len(PAUSING)))
def test_what_pauses_runs_before_it_is_spoilt(part):
    assert outcome(PAUSING[part], random.Random(0), plies=12) == "ran"


def test_spoilt_pauses():
    outcomes = Counter(spoilt_pauses(random.Random(seed)) for seed in range(16))
    assert outcomes["refused"] and outcomes["ran"]


@pytest.mark.slow
@pytest.mark.parametrize("part", some(range(1, 3)))
def test_spoilt_pauses_on_the_native_engine(part):
    lucks = map(random.Random, range(100 * part, 100 * part + 100))
    assert Counter(spoilt_pauses(luck, native=True) for luck in lucks)["ran"] >= 10
