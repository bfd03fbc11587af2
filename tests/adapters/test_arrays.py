"""The layout that docs/learning.md promises."""

import subprocess
import sys

import pytest

import rulewright
from loading import game, played
from playing import random_states


def parts(state, player):
    from rulewright.adapters.arrays import Layout

    layout = Layout(state.game)
    split = layout.split(layout.observe(state, player))
    return {name: part.tolist() for name, part in split.items()}


def after(name, moves, **options):
    return played(game(name, **options).start(), moves)


@pytest.mark.slow
def test_a_board():
    seen = parts(after("tic-tac-toe", "a1, b2"), "o")
    assert seen["pieces.owner"] == [[1, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 1, 0, 0, 0, 0]]
    assert (seen["game.viewer"], seen["game.to_move"]) == ([0, 1], [1, 0])


@pytest.mark.slow
def test_a_hand_shows_only_its_size_until_the_showdown():
    state = after("kuhn-poker", "deal J, deal K, bet")
    seen = parts(state, "south")
    assert seen["hand"] == [[0, 0, 0], [0, 0, 1]]
    assert (seen["hand.size"], seen["hand.seen"], seen["stake"]) == ([1, 1], [0, 1], [2, 1])
    assert parts(state.play("call"), "south")["hand"] == [[1, 0, 0], [0, 0, 1]]


@pytest.mark.slow
def test_each_played_record_has_a_part_of_its_own(tmp_path):
    rule = "{text: Nobody does both., invariant: not (played(fold) and played(call))}"
    text = f"format: 1\nextends: kuhn-poker\nrules: {{implicit: {{both: {rule}}}}}"
    (tmp_path / "kuhn.yaml").write_text(text)
    state = played(rulewright.load(tmp_path / "kuhn.yaml").start(), "deal J, deal K, bet")
    assert {"played(call)", "played(fold)"} <= set(parts(state, "north"))


@pytest.mark.slow
def test_a_list():
    seen = parts(after("liars-dice", "throw 3, throw 5, throw 2", dice=2), "north")
    assert (seen["cup"], seen["cup.size"]) == ([[3, 5], [0, 0]], [2, 1])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["crazy-eights", "battleship", "goofspiel", "congkak"])
def test_arrays_and_strings_are_equal_just_when_views_are(name):
    from rulewright.adapters._text import view_text
    from rulewright.adapters.arrays import Layout

    layout, player = Layout(game(name)), game(name).players[1]
    states = [state for seed in range(6) for state in random_states(game(name), seed, 25)]
    views = [state.view(player) for state in states]
    arrays = [layout.observe(state, player).tobytes() for state in states]
    texts = [view_text(game(name), view) for view in views]
    assert len(set(views)) < len(views)
    for shown in (arrays, texts):
        assert len(set(views)) == len(set(shown)) == len(set(zip(views, shown, strict=True)))


@pytest.mark.parametrize("adapter", ["arrays", "openspiel", "pettingzoo"])
@pytest.mark.slow
def test_a_missing_extra_names_the_command_that_installs_it(adapter):
    code = f"import sys; sys.modules['numpy'] = None; from rulewright.adapters import {adapter}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.strip().endswith('pip install ".[rl]"')
