"""People who share a screen, in a real pseudo-terminal of 80 by 24."""

import re

import pytest

from cli.terminal.real_terminal import UP, Terminal
from rulewright.table import Table
from table import pausing
from table.rulesets import FILL, moves_in, written

pytestmark = pytest.mark.slow


def test_an_undo_needs_consent_and_a_rematch_leaves_the_first_game_whole(tmp_path):
    line = "play", written(tmp_path), "--set=goal=5", "--seat=south=human"
    with Terminal(*line, "--save", tmp_path / "a") as terminal:
        terminal.asks("north").enter("a1").asks("south").enter("undo\ry")  # the asker's own yes
        terminal.until(lambda: terminal.line == "north: may south take back your last move? [y/N]")
        terminal.enter("n").shows("The move stands").asks("south").enter("undo")
        terminal.shows("your last move?").enter("y").shows("Took back 1 move").asks("north")
        terminal.enter("b1 a2 b2 a3 b3").shows("North wins").shows("Play again").enter("y")
        assert "●" not in terminal.asks("north").text.partition("Fill")[0]
        terminal.enter("c1").asks("south").enter("quit")
        assert terminal.status() == 0
    assert moves_in(tmp_path / "a") == ["b1", "a2", "b2", "a3", "b3"]
    assert [moves_in(file) for file in tmp_path.glob("state/rulewright/*.game")] == [["c1"]]


def test_nothing_that_one_player_typed_is_left_for_the_next(tmp_path):
    file = pausing.written(tmp_path, "coins[mover] += 1", secret=True)
    with Terminal("play", file, "--seat=bo=human", "--save", tmp_path / "a") as terminal:
        terminal.shows("nobody else is looking").enter().asks("ann")
        terminal.enter("mysecret").shows("mysecret").asks("ann").press("trade\r\r\rahead")
        terminal.shows("Pass the keyboard to bo").shows("nobody else")
        since = terminal.output.rindex("\x1b[3J")
        terminal.enter("\r").shows("bo: hand").asks("bo").press(UP + "x")
        terminal.until(lambda: terminal.line == "bo> x").press("\x03")
        assert terminal.status() == 130 and "bo: hand" not in terminal.text
        assert not re.search("mysecret|ahead|ann: hand", terminal.output[since:])
    assert Table.open(tmp_path / "a").ply == 1


def test_the_keyboard_is_not_passed_for_a_secret_that_nobody_knows(tmp_path):
    rules = FILL.replace("cell != c3", "cell == first(empty)")
    file = written(tmp_path, rules + "state: {bag: {start: 3, seen_by: nobody}}\n")
    with Terminal("play", file, "--seat=south=human", "--save", tmp_path / "a") as terminal:
        terminal.asks("north").press("\r\r").asks("south").enter("help").shows("quit")
        assert "Pass the keyboard" not in terminal.output and "undo" not in terminal.text
    table = Table.open(tmp_path / "a")
    assert table.game.has_secrets and table.ply == 1  # the second Enter was not South's
