"""Games, states and moves pickle, and show as boards."""

import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import rulewright
from loading import game, played
from playing import random_states


@pytest.mark.parametrize("name", ["hearts", "goofspiel", "chess"])
@pytest.mark.slow
def test_a_state_comes_back_with_its_history(name):
    state = random_states(game(name), 0, 59)[-2]
    twin, move = pickle.loads(pickle.dumps((state, state.last[1])))
    assert (twin, hash(twin), twin.history, move) == (
        state,
        hash(state),
        state.history,
        state.last[1],
    )
    assert all(twin.information(p) == state.information(p) for p in state.game.players)


def test_a_long_game_pickles():
    state = random_states(game("pacman"), 0, 1500)[-1]
    assert pickle.loads(pickle.dumps(state)).ply == state.ply


def test_a_state_reaches_a_process_that_has_no_such_file(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("format: 1\nextends: gomoku")
    sent = pickle.dumps(rulewright.load(path).start().play("c3"))
    path.unlink()
    code = "import pickle, sys; s = pickle.load(sys.stdin.buffer); print(len(s.moves()), s.last[1])"
    done = subprocess.run([sys.executable, "-c", code], input=sent, capture_output=True)
    assert done.stdout.split() == [b"224", b"c3"], done.stderr.decode()


def test_a_notebook_shows_a_board():
    start = game("othello").start()
    assert game("othello")._repr_svg_() == start._repr_svg_() != start.play("d3")._repr_svg_()
    assert ElementTree.fromstring(start._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"


def test_a_notebook_shows_no_secret():
    one, other = (played(game("kuhn-poker").start(), f"deal {card}, deal K") for card in "JQ")
    assert (one._repr_svg_(), repr(one)) == (other._repr_svg_(), repr(other))
