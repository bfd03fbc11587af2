"""Optimised code does what the plain code does, faults included, and much less work."""

from collections import Counter

import pytest

import rulewright
from loading import game
from lockstep import Plain, agreed, play, ration_fuel
from native.generated import Generator
from optimiser.written import Writer
from rulewright.core.effects import Analysis
from rulewright.engines import select


def compare_written(seeds, engines, plies):
    seen = Counter()
    for seed in seeds:
        loaded = rulewright.load("it.yaml", sources={"it.yaml": Writer(seed).ruleset()})
        try:
            seen += play(loaded._program, engines, plies, seed)
        except AssertionError as error:
            raise AssertionError(f"seed {seed}") from error
    return seen


@pytest.fixture(autouse=True)
def little_fuel(monkeypatch):
    ration_fuel(monkeypatch, 200_000)


def test_random_rules():
    seen = compare_written(range(40), ["reference"], 4)
    assert seen["done"] > 100 and seen["none-used"] + seen["zero-divisor"] > 20


@pytest.mark.slow
def test_more_random_rules_on_both_engines():
    seen = compare_written(range(100, 140), ["reference", "native"], 12)
    assert seen["done"] > 300


def test_generated_programs(monkeypatch):
    ration_fuel(monkeypatch, 3000)
    seen = Counter()
    for seed in range(40):
        generator = Generator(seed)
        program = generator.program()
        plain, engines = Plain(program), [select(program, "reference")]
        for move in range(5):
            before, position = generator.position(program), generator.position(program)
            agreed(plain, engines, "moves", position, 0)
            agreed(plain, engines, "audit", before, position, 0, move)
            seen[agreed(plain, engines, "apply", position, 0, move)[0]] += 1
    assert min(seen["done"], seen["made-up"]) > 20


@pytest.mark.parametrize("name", ["othello", "ultimate-tic-tac-toe", "breakthrough", "draughts"])
def test_a_requirement_is_not_tested_move_by_move(name):
    program, analysis = game(name)._program, Analysis()
    plain, quick = program.plain_moves, program.quick(program.moves)
    assert analysis.of_func(quick).work * 10 < analysis.of_func(plain).work
