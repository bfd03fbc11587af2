"""Optimised code does what the plain code does, faults included, and much less work."""

import random
from collections import Counter

import pytest

import rulewright
from loading import game
from lockstep import agreed, play, ration_fuel
from native.generated import Generator
from optimiser.written import BOARDS, BORDERS, RULESET, Writer
from rulewright.core import nodes
from rulewright.core.effects import Analysis
from rulewright.core.walk import walk_deep
from rulewright.game import internal
from rulewright.game.internal import compiled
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


def compare_written(seeds, engines, plies, boards=(None,)):
    seen = Counter()
    for seed in seeds:
        text = Writer(seed).ruleset(boards[seed % len(boards)])
        loaded = rulewright.load("it.yaml", sources={"it.yaml": text})
        try:
            seen += play(compiled(loaded).program, engines, plies, seed)
        except AssertionError as error:
            raise AssertionError(f"seed {seed}") from error
    return seen


@pytest.fixture(autouse=True)
def little_fuel(monkeypatch):
    ration_fuel(monkeypatch, 1_000_000)


@pytest.mark.slow
def test_random_rules():
    seen = compare_written(range(30), ["reference"], 4)
    assert seen["done"] > 100 and seen["none-used"] + seen["zero-divisor"] > 10


@pytest.mark.slow
def test_more_random_rules_on_both_engines():
    seen = compare_written(range(100, 140), ["reference", "native"], 12)
    assert seen["done"] > 300


@pytest.mark.parametrize(
    ("seeds", "engines"),
    [
        (range(200, 208), ["reference"]),
        pytest.param(range(210, 250), ["reference", "native"], marks=pytest.mark.slow),
    ],
)
def test_random_rules_on_either_side_of_each_size_of_board(seeds, engines):
    assert compare_written(seeds, engines, 3, BORDERS)["done"] > 2 * len(seeds)


# Each chooses between two ways of doing one thing: its value for "never" and for "always".
THRESHOLDS = {
    "compiler.optimiser.facts._TABLE_WORK": (0, 2_000_000),
    "compiler.optimiser.formulas._MOST_STEPS": (12, 30_000),
    "compiler.optimiser.hoisting._TRIFLE": (1000, 0),
    "compiler.optimiser.hoisting._CHEAP": (0, 100_000),
    "compiler.optimiser.simplify._SMALL": (0, 2000),
    "compiler.optimiser.simplify._MEDIUM": (0, 2000),
    "compiler.optimiser.simplify._MOST_GROWTH": (2001, 100_000),
    "compiler.optimiser.vectorising._MOST_DISTANCES": (0, 10_000),
    "compiler.optimiser.vectorising._MOST_VALUES": (0, 300),
    "compiler.optimiser.vectorising._DEEPEST": (0, 60),
    "core.build._FEW": (2, 64),
    "core.columns.MOST_LANES": (0, 64),
    "core.effects._MOST_WORK": (30, 10**12),
    "core.fuel._HEAVY": (10, 10**9),
    "runtime.native.code._SMALL": (0, 2000),
    "runtime.native.code._LARGE": (0, 20_000),
    "runtime.native.jit._SMALL": (0, 20_000),
    "runtime.native.layout.MEMO_WORDS": (0, 2048),
    "runtime.native.layout.MOST_ON_STACK": (0, 1 << 16),
    "runtime.native.links._MOST_GROUPS": (0, 100),
    "runtime.native.links._MOST_DOUBLING_WORDS": (0, 64),
    "runtime.native.links._MOST_TABLES": (0, 64),
    "runtime.reference.statements._FEW_SLOTS": (0, 1 << 16),
}


def move_thresholds(seed, monkeypatch):
    luck = random.Random(seed)
    for name, values in THRESHOLDS.items():
        monkeypatch.setattr(f"rulewright.{name}", luck.choice(values))


@pytest.mark.parametrize(
    "seeds", [range(300, 306), pytest.param(range(306, 346), marks=pytest.mark.slow)]
)
def test_no_meaning_rests_on_where_a_threshold_lies(seeds, monkeypatch):
    seen = Counter()
    for seed in seeds:
        move_thresholds(seed, monkeypatch)
        seen += compare_written([seed], ["reference", "native"], 4, BOARDS[:4])
    assert seen["done"] > 2 * len(seeds)


@pytest.mark.parametrize("board", BOARDS[1:4])
def test_common_questions_are_answered_for_all_cells_at_once(board):
    asking = "\n    ".join(
        f"q{n}: {{text: Ask., move: q{n}(cell in cells), require: '{test}'}}"
        for n, test in enumerate(LIFTED)
    )
    text = RULESET.format("true", "mine", "true", "adjacent(from)", "true", asking, board=board)
    loaded = rulewright.load("it.yaml", sources={"it.yaml": text})
    program, state = compiled(loaded).program, loaded.start()
    for test, move in zip(LIFTED, compiled(loaded).model.moves[-len(LIFTED) :], strict=True):
        code = walk_deep(*program.optimise(move.can).body)
        assert not any(isinstance(node, nodes.Each) for node in code), test
    plain, luck = select(program, "plain"), random.Random(1)
    for ply in range(16):
        listed = [move.id for move in state.moves()]
        assert ply % 3 or listed == plain.moves(internal.position(state), ply % 2)[0]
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
    program, analysis = compiled(game(name)).program, Analysis()
    plain, quick = program.plain_moves, program.optimise(program.moves)
    assert analysis.of_func(quick).work * 10 < analysis.of_func(plain).work
