"""Both engines give the same result, or the same failure, on random core programs."""

from collections import Counter

import pytest

from native.generated import WIDTHS, Generator
from rulewright.core.program import Failure
from rulewright.diagnostics import limits
from rulewright.engines import select
from rulewright.reference.machine import Machine

FUEL = 3000


@pytest.fixture(autouse=True)
def little_fuel(monkeypatch):
    """So that endless loops end soon, and some honest ones run dry part of the way."""
    monkeypatch.setattr(limits, "FUEL", FUEL)
    monkeypatch.setattr(
        Machine.__init__, "__defaults__", (*Machine.__init__.__defaults__[:-1], FUEL)
    )


def outcome(step, *args):
    try:
        return "done", step(*args)
    except Failure as failure:
        return failure.fault.code, failure.fault, failure.value, failure.rule


def compare(seeds):
    seen = Counter()
    for seed in seeds:
        generator = Generator(seed)
        program = generator.program()
        native, reference = select(program, "native"), select(program, "reference")
        assert native.runner((), ()).name == "native"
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
    seen = compare(range(2 * len(WIDTHS)))
    assert min(seen["apply", how] for how in ("done", "made-up", "out-of-fuel")) >= 5


@pytest.mark.slow
def test_more_generated_programs_run_alike():
    assert compare(range(100, 160))["apply", "done"] > 200
