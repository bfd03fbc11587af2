"""Both engines give the same result, or the same failure, on random core programs."""

from collections import Counter

import pytest

from lockstep import outcome, ration_fuel
from native.generated import WIDTHS, Generator
from rulewright.runtime import select


@pytest.fixture(autouse=True)
def little_fuel(monkeypatch):
    """So that some honest loops, too, run dry part of the way."""
    ration_fuel(monkeypatch, 3000)


def compare(seeds):
    seen = Counter()
    for seed in seeds:
        generator = Generator(seed)
        program = generator.program()
        native, reference = select(program, "native"), select(program, "reference")
        assert native.runner((), ()).name == "native"
        for move in range(25):
            before, position = generator.position(program), generator.position(program)
            for step, args in (
                ("moves", (position, 0)),
                ("apply", (position, 0, move)),
                ("audit", (before, position, 0, move)),
            ):
                expected = outcome(getattr(reference, step), *args)
                assert outcome(getattr(native, step), *args) == expected, (seed, move, step)
                seen[step, expected[0]] += 1
    return seen


def test_generated_programs_run_alike():
    seen = compare(range(len(WIDTHS)))
    assert min(seen["apply", how] for how in ("done", "made-up", "out-of-fuel")) >= 5


@pytest.mark.slow
def test_more_generated_programs_run_alike():
    assert compare(range(100, 140))["apply", "done"] > 200
