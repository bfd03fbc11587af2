"""Optimised code does what the plain code does, faults included, and much less work."""

import random
from collections import Counter

import pytest

import rulewright
from loading import game
from lockstep import agreed, play, ration_fuel
from native.generated import Generator
from optimiser.written import BOARDS, RULESET, Writer
from rulewright.core import nodes
from rulewright.core.effects import Analysis
from rulewright.core.walk import walk_deep
from rulewright.runtime import select

LIFTED = (
    "cell in theirs or cell.row > 2",
    "cell.owner == mover and cell.kind != tower",
    "cell != latest and cell.column <= small",
    "next(cell, right) in occupied",
    "any(adjacent(cell) & mine) if mover == black else cell not in occupied",
    "any(shift(cell, forward[mover]) - theirs)",
    "any(ray(cell, left, empty) & row(2))",
    "any(slides(cell, [right, up_left]) & theirs)",
    "any(hops(cell, directions, occupied) & empty)",
    "b2 in flood(adjacent(cell), occupied)",
    "any(flanked(cell, over=theirs, by=mine))",
    "any(beside(cell) & mine)",
    "crowded(cell)",
)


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
    ration_fuel(monkeypatch, 1_000_000)


def test_random_rules():
    seen = compare_written(range(30), ["reference"], 4)
    assert seen["done"] > 100 and seen["none-used"] + seen["zero-divisor"] > 10


@pytest.mark.slow
def test_more_random_rules_on_both_engines():
    seen = compare_written(range(100, 140), ["reference", "native"], 12)
    assert seen["done"] > 300


@pytest.mark.parametrize("board", BOARDS[1:4])
def test_common_questions_are_answered_for_all_cells_at_once(board):
    asking = "\n    ".join(
        f"q{n}: {{text: Ask., move: q{n}(cell in cells), require: '{test}'}}"
        for n, test in enumerate(LIFTED)
    )
    text = RULESET.format("true", "mine", "true", "adjacent(from)", "true", asking, board=board)
    loaded = rulewright.load("it.yaml", sources={"it.yaml": text})
    program, state = loaded._program, loaded.start()
    for test, move in zip(LIFTED, loaded._ruleset.moves[-len(LIFTED) :], strict=True):
        code = walk_deep(*program.optimise(move.head.can).body)
        assert not any(isinstance(node, nodes.Each) for node in code), test
    plain, luck = select(program, "plain"), random.Random(1)
    for ply in range(16):
        listed = [move.id for move in state.moves()]
        assert ply % 3 or listed == plain.moves(state._position, ply % 2)[0]
        state = state.play(luck.choice([m for m in state.moves() if m.rule == "placing"]))


def test_generated_programs(monkeypatch):
    ration_fuel(monkeypatch, 3000)
    seen = Counter()
    for seed in range(40):
        generator = Generator(seed)
        program = generator.program()
        plain, engines = select(program, "plain"), [select(program, "reference")]
        for move in range(5):
            before, position = generator.position(program), generator.position(program)
            agreed(plain, engines, "moves", position, 0)
            agreed(plain, engines, "audit", before, position, 0, move)
            seen[agreed(plain, engines, "apply", position, 0, move)[0]] += 1
    assert min(seen["done"], seen["made-up"]) > 20


@pytest.mark.parametrize("name", ["othello", "ultimate-tic-tac-toe", "breakthrough", "draughts"])
def test_a_requirement_is_not_tested_move_by_move(name):
    program, analysis = game(name)._program, Analysis()
    plain, quick = program.plain_moves, program.optimise(program.moves)
    assert analysis.of_func(quick).work * 10 < analysis.of_func(plain).work
