"""Each limit allows just what it says, and nothing that is merely large breaks the loader."""

import re
import sys
from pathlib import Path

import pytest

import rulewright
from errors.oversized import EDGES, HUGE, definitions, ending, rules, steps
from errors.small_game import SOUND, altered, faults, holds, load
from language import rulesets

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"


@pytest.mark.slow
@pytest.mark.parametrize("case", EDGES)
def test_a_limit_allows_its_edge_and_names_itself_past_it(case):
    name, most, ruleset = EDGES[case]
    load(ruleset(most)).start()
    [found] = faults(ruleset(most + 1))
    assert found.code == f"limit-{name}"
    assert f"{name} limit" in found.message


def test_what_loads_does_not_depend_on_the_depth_of_the_caller():
    def from_depth(frames):
        return from_depth(frames - 1) if frames else load(definitions(64))

    limit = sys.getrecursionlimit()
    assert from_depth(200).players == ("x", "o")
    assert sys.getrecursionlimit() == limit


def test_files_extend_each_other_eight_deep():
    def chain(count):
        files = {f"{n}.yaml": f"format: 1\nextends: {n + 1}\n" for n in range(count)}
        return rulewright.load("0.yaml", sources={**files, f"{count}.yaml": SOUND})

    assert chain(8).players == ("x", "o")
    with pytest.raises(rulewright.RulesetError, match="extends limit"):
        chain(9)


@pytest.mark.parametrize(
    ("case", "limit"),
    [
        ("alias bomb", "source"),
        ("merge bomb", "source"),
        ("open brackets", "nesting"),
        ("dashes", "nesting"),
        ("indents", "nesting"),
        ("deep definitions", "nesting"),
        ("long index", "nesting"),
        ("endless sum", "nodes"),
        ("doubling definitions", "nodes"),
        ("huge grid", "sites"),
        ("huge state", "state"),
    ],
)
def test_what_is_far_past_a_limit_is_refused_by_its_name(case, limit):
    assert [found.code for found in faults(HUGE[case]())] == [f"limit-{limit}"]


def test_the_reference_lists_the_limits_that_are_tested():
    table = PAGE.read_text("utf-8")
    listed = re.findall(r"`([\w-]+)`", "".join(re.findall(r"(?m)^\|[^|]*", table)))
    assert set(listed) == {name for name, _, _ in EDGES.values()} | {"extends", "nodes", "effects"}


def test_a_file_of_nothing_but_faults_is_cut_short():
    assert len(faults(rules("      end: nothing_{n}\n", 150))) == 100


@pytest.mark.slow
def test_a_long_chain_keeps_its_value():
    total = "+".join(f"count(empty) * {n}" for n in range(400))
    assert holds(f"{total} == {9 * sum(range(400))}", SOUND)
    assert holds(" - ".join(["count(empty)"] * 50) + " == -432", SOUND)


@pytest.mark.parametrize(
    "ruleset",
    [
        lambda: rules("      restrict: place\n      require: pot != {next}\n", 400),
        lambda: ending(f"count([{'first(empty), ' * 600}]) > 5"),
        lambda: definitions(3, "abs(" * 60 + "d{next}" + ")" * 60),
    ],
    ids=["restrictions", "items", "calls"],
)
def test_what_is_wide_or_deep_but_within_the_limits_plays(ruleset):
    assert len(load(ruleset()).start().play("place a1").moves()) == 8


@pytest.mark.parametrize(
    ("ruleset", "rule"),
    [
        (steps("repeat:\n  pot = 9 - pot"), "marking"),
        (altered(end="any(n < count(mine) - 1 for n in 0..9_000_000_000_000)"), "full"),
    ],
    ids=["steps", "formula"],
)
@pytest.mark.slow
def test_an_endless_loop_runs_out_of_fuel_and_names_its_rule(ruleset, rule):
    with pytest.raises(rulewright.RulesetError) as raised:
        game = rulewright.load("game.yaml", engine="reference", sources={"game.yaml": ruleset})
        game.start().play("place a1")
    assert [(found.code, found.rule) for found in raised.value.diagnostics] == [
        ("out-of-fuel", rule)
    ]


@pytest.mark.parametrize(
    ("head", "move", "why"),
    [
        (
            "state: {on: flag, heat: {per: [cell, cell]}}",
            "wait",
            "bytes go on `heat` (1,280,000)",
        ),
        ("", "go(one in cells, two in cells, three in cells)", "400 × 400 × 400"),
    ],
)
def test_a_ruleset_that_is_too_large_is_told_what_makes_it_so(head, move, why):
    found = rulesets.fault(rulesets.load, f"only:\n  move: {move}", "board: {grid: 20x20}\n" + head)
    assert why in found.message
