"""No path through `play` or `resume` loses a move, and kept games can be found again."""

import os
import sys
from pathlib import Path

import pytest

import rulewright
from rulewright.table import Table
from rulewright_cli import kept
from rulewright_cli.app import main
from table.rulesets import correct, moves_in, written

WHOLE_GAME = "a1 b1 c1 a2 b2 c2 a3 b3\n"


@pytest.fixture
def play(run, tmp_path):
    ruleset = written(tmp_path / "rules")
    return lambda moves, *more: run("play --seat south=human", ruleset, *more, piped=moves)


@pytest.fixture
def resume(monkeypatch, capsys):
    """Resumes a.game. Among the lines are functions: what happens elsewhere at that moment."""

    def resumed(*script):
        steps = iter(script)

        class Keyboard:
            def readline(self, most):
                while callable(step := next(steps, "")):
                    step()
                return step and f"{step}\n"

        monkeypatch.setattr(sys, "stdin", Keyboard())
        assert main(["resume", "a.game"]) == 0
        return capsys.readouterr().out

    return resumed


def elsewhere(move, file="a.game"):
    return lambda: Table.open(file).play(move)


@pytest.mark.parametrize("late", ["c1", "undo"])
def test_a_second_resume_catches_up_and_asks_again(play, resume, late):
    play("a1", "--save", "a.game")
    out = resume(elsewhere("b1"), late, "b2")
    assert moves_in("a.game") == ["a1", "b1", "b2"]
    assert out.index("South plays b1.") < out.index("moved on") < out.index("north> b2")


@pytest.mark.parametrize("line", ["save", "save ./a.game", "save rules/../a.game", "quit"])
def test_saving_or_leaving_overwrites_nothing(play, resume, line):
    play("a1", "--save", "a.game")
    assert "Not saved" not in resume(elsewhere("b1"), line)
    assert moves_in("a.game") == ["a1", "b1"]


def test_a_copy_is_replaced_unasked_only_if_nobody_has_played_on_in_it(play, resume):
    play("", "--save", "a.game")
    save = "save copy.game"
    out = resume(save, "a1", save, elsewhere("c1", "copy.game"), "b1", save)
    assert out.count("Saved to copy.game") == 2 and "Not saved" in out
    assert moves_in("copy.game") == ["a1", "c1"]


@pytest.mark.parametrize("more", [[], ["b1"]])
def test_a_game_whose_file_is_given_to_another_goes_on_beside_it(play, resume, more):
    play("a1", "--save", "a.game")
    other = Table(rulewright.load("othello"))
    out = resume(lambda: other.save("a.game", overwrite=True), *more)
    assert out.endswith("rulewright resume a-2.game\n")
    assert (moves_in("a.game"), moves_in("a-2.game")) == ([], ["a1", *more])


def test_a_move_that_ctrl_c_catches_in_its_write_is_saved(play, monkeypatch):
    replace, calls = os.replace, iter([False, True])

    def interrupted(*paths):
        if next(calls, False):
            raise KeyboardInterrupt
        replace(*paths)

    monkeypatch.setattr(os, "replace", interrupted)
    assert play("a1\nb1\n", "--save", "a.game").status == 130
    assert moves_in("a.game") == ["a1"]


@pytest.mark.parametrize("flags", ["", "--recover"])
def test_a_corrected_save_names_the_correction_and_is_left_untouched(play, run, monkeypatch, flags):
    play("a1 b1 c1", "--save", "a.game")
    before = Path("a.game").read_bytes()
    correct(monkeypatch, "b1")
    status, out, err = run(f"resume a.game {flags}", piped="b2\n")
    assert status == 0 and "Stones now fall otherwise." in err and "resume a-2.game" in out
    assert Path("a.game").read_bytes() == before and moves_in("a-2.game") == ["a1", "b2"]
    assert sorted(map(str, Path().glob("a*"))) == ["a-2.game", "a.game"]


# The list


def test_finished_games_never_push_out_an_unfinished_one(play, run, monkeypatch):
    monkeypatch.setattr(kept, "MOST_FINISHED", 2)
    play("b2")
    for _ in range(4):
        play(WHOLE_GAME)
    listed = run("resume --list").out.splitlines()[::2]
    assert [line.split(",")[1] for line in listed] == [" 1 move", " 8 moves", " 8 moves"]
    assert "South plays a1." in run("resume", piped="a1").out


def test_bare_resume_and_the_list_see_the_browsers_games(play, run):
    play("b2")
    kept.browser_folder().mkdir()
    table = Table(rulewright.load("othello"), {"white": "human"})
    table.save(kept.browser_folder() / "othello-0a1b2c3d.game")
    os.utime(table.file, (2e9, 2e9))
    assert run("resume --list").out.startswith("Othello, 0 moves")
    run("resume", piped="d3")
    assert moves_in(table.file) == ["d3"]


@pytest.mark.parametrize("index", ["", "[]", '{"a": 1}', '{"a": [[1], {"b": 2}]}'])
def test_a_damaged_game_or_index_does_not_spoil_the_list(play, run, index):
    play("b2")
    (kept.folder() / ".index").write_text(index)
    (kept.folder() / "torn.game").write_text("Rulewright")
    status, out, _ = run("resume --list")
    assert status == 0 and "does not open" in out and "Fill, 1 move" in out


# The folder


@pytest.mark.skipif(sys.platform != "linux", reason="the folder is Linux's")
def test_a_relative_state_folder_is_ignored(play, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", "relative")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    play("a1")
    assert not Path("relative").exists()
    assert len(list((tmp_path / "home/.local/state/rulewright").glob("*.game"))) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="the folder is Linux's")
@pytest.mark.parametrize("home", ["a file", "none"])
def test_with_no_usable_home_each_command_says_so(play, run, monkeypatch, tmp_path, home):
    monkeypatch.delenv("XDG_STATE_HOME")
    if home == "none":
        monkeypatch.delenv("HOME", raising=False)
        monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    else:
        monkeypatch.setenv("HOME", str(written(tmp_path)))
    status, out, err = play("a1\nsave a.game\nb1")
    assert status == 0 and "XDG_STATE_HOME" in err and out.endswith("resume a.game\n")
    status, _, err = run("serve --no-open --port 0")
    assert status == 2 and "nowhere to keep games" in err and "XDG_STATE_HOME" in err
    assert run("resume").status == 2 and run("resume --list").status == 0
    assert moves_in("a.game") == ["a1", "b1"] and not Path("~").exists()
