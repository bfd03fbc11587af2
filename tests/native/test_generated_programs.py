"""The engines give the same result, or the same failure, on random core programs."""

from collections import Counter

import pytest

from lockstep import agreed, ration_fuel
from native.generated import BORDERS, WIDTHS, Generator
from rulewright.runtime import select


@pytest.fixture(autouse=True)
def little_fuel(monkeypatch):
    """So that some honest loops, too, run dry part of the way."""
    ration_fuel(monkeypatch, 3000)


def compare(seeds, widths=WIDTHS):
    seen = Counter()
    for seed in seeds:
        generator = Generator(seed, widths)
        program = generator.program()
        plain, reference, native = (select(program, n) for n in ("plain", "reference", "native"))
        assert native.runner((), ()).name == "native"
        for move in range(25):
            before, position = generator.position(program), generator.position(program)
            for step, args in (
                ("moves", (position, 0)),
                ("apply", (position, 0, move)),
                ("audit", (before, position, 0, move)),
            ):
                try:
                    seen[step, agreed(plain, [reference, native], step, *args)[0]] += 1
                except AssertionError as error:
                    raise AssertionError(f"seed {seed}, move {move}") from error
    return seen


@pytest.mark.slow
def test_generated_programs_run_alike():
    seen = compare(range(len(WIDTHS)))
    assert min(seen["apply", how] for how in ("done", "made-up", "out-of-fuel")) >= 5


def test_they_run_alike_when_entry_points_share_their_functions(monkeypatch):
    for name in "_SMALL", "_LARGE":
        monkeypatch.setattr(f"rulewright.runtime.native.code.{name}", 0)
    assert compare(range(3))["apply", "done"] > 5


@pytest.mark.slow
def test_they_run_alike_on_either_side_of_each_width():
    assert compare(range(len(BORDERS)), BORDERS)["apply", "done"] > 60


@pytest.mark.slow
def test_more_generated_programs_run_alike():
    assert compare(range(100, 178), WIDTHS + BORDERS)["apply", "done"] > 300
