import json
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from table.rulesets import moves_in
from validation.small import RACE, rule

FAULTY = RACE + rule("unlucky", invariant="total != 4")
IDLE = RACE + rule("idle", skip="total > 50")


def write(text, name="game.yaml"):
    Path(name).write_text(text, encoding="utf-8")


def test_a_fault_comes_with_a_game_to_step_through(run):
    write(FAULTY)
    status, out, _ = run("validate game.yaml --effort 0.05")
    assert status == 1 and "invariant: total != 4" in out and "After 2 moves: 2, 2" in out
    assert "game.yaml: 1 error." in out and sorted(os.listdir()) == ["game.yaml", "state"]
    (saved,) = Path("state").rglob("*.game")
    assert str(saved) in out
    status, out, _ = run("replay", saved)
    assert status == 0 and "Move 1 of 1" in out
    status, _, err = run("resume", saved, piped="2\n")
    assert status == 1 and "unlucky" in err


def test_json_is_one_document_for_all_the_files(run):
    write(FAULTY)
    write(IDLE, "idle.yaml")
    status, out, err = run("validate game.yaml idle.yaml --json --effort 0.05 --engine reference")
    document = json.loads(out)
    assert (status, err, document["ok"]) == (1, "", False)
    fault, warning = document["diagnostics"]
    assert fault == {
        "severity": "error",
        "code": "broken-invariant",
        "message": fault["message"],
        "file": "game.yaml",
        "line": len(FAULTY.splitlines()),
        "column": 18,
        "rule": "unlucky",
        "moves": ["2", "2"],
    }
    assert (warning["severity"], warning["file"], warning["moves"]) == (
        "warning",
        "idle.yaml",
        None,
    )


@pytest.mark.parametrize(("flag", "status"), [("", 0), ("--strict", 1)])
def test_warnings_fail_only_when_asked_to(run, flag, status):
    write(RACE + "define:\n  spare: 1\n")
    ran = run(f"validate game.yaml --static {flag}")
    assert ran.status == status and "1 warning" in ran.out and "no game played" in ran.out


def test_saving_to_a_folder_overwrites_nothing(run):
    write(FAULTY)
    for _ in range(2):
        run("validate game.yaml --effort 0.05 --engine reference --json --save faults")
    assert sorted(os.listdir("faults")) == ["game-1.game", "game-2.game"]


def test_an_authors_text_cannot_steer_the_terminal(run):
    write(FAULTY.replace("text: A rule.", 'text: "\\e[2J"').replace('"{n}"', '"\\e[31m{n}"'))
    status, out, err = run("validate game.yaml --effort 0.05")
    assert status == 1 and "\x1b" not in out + err


@pytest.mark.parametrize(
    "line",
    [
        "",
        "missing.yaml",
        "othello --effort -1",
        "othello --set colour=red",
        "othello --watch --json",
    ],
)
def test_a_wrong_call(run, line):
    assert run(f"validate {line}").status == 2


@pytest.mark.slow
def test_watch_runs_again_when_the_file_or_its_parent_is_saved(tmp_path):
    parent, child = tmp_path / "parent.yaml", tmp_path / "child.yaml"
    write(RACE.replace("total += n", "totl += n"), parent)
    write("format: 1\nextends: parent\n", child)
    command = [sys.executable, "-m", "rulewright_cli", "validate", child, "--watch", "--static"]
    lines = queue.Queue()

    def next_report():
        return "".join(iter(lambda: (line := lines.get(timeout=60)) * ("Waiting" not in line), ""))

    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as p:
        threading.Thread(target=lambda: [*map(lines.put, p.stdout)], daemon=True).start()
        try:
            assert "totl" in next_report()
            write(RACE, parent)
            assert "no faults found" in next_report()
            child.unlink()
            assert "no game or file" in next_report()
            write("format: 1\nextends: parent\ndrop: [nothing]\n", child)
            assert "nothing" in next_report()
        finally:
            p.kill()


def test_find_saves_a_game_to_play_on_from(run):
    write(RACE)
    status, out, _ = run("find game.yaml total==8 --engine reference --save found")
    assert status == 0 and "    play: 2, 2, 2, 2\n" in out and "no shorter game" in out
    assert "wins" in run("resume", "found/game-1.game", piped="2\n")[1]
    status, out, _ = run("find game.yaml total==80 --engine reference --json")
    assert status == 1
    assert json.loads(out) == {"found": False, "proved": True, "moves": None, "example": None}


def test_a_game_that_was_found_makes_way_for_the_next_unless_it_has_been_played_on(run):
    write(RACE)
    for total in (2, 4, 6):
        out = run(f"find game.yaml total=={total} --engine reference").out
        if total == 2:
            run("resume", out.partition("rulewright resume ")[2].split()[0], piped="1\n")
    assert sorted(map(moves_in, Path("state/rulewright/found").rglob("*.game"))) == [
        ["2", "1"],
        ["2", "2", "2"],
    ]


def test_diff_shows_both_sides(run):
    write(RACE)
    write(
        RACE.replace("winner: mover", "loser: mover").replace("goal wins", "goal loses"), "b.yaml"
    )
    status, out, _ = run("diff game.yaml b.yaml --engine reference")
    assert status == 1 and "differ in the result" in out
    assert any("Ann wins" in line and "Bob wins" in line for line in out.splitlines())
    status, out, _ = run("diff game.yaml game.yaml --engine reference --json")
    assert status == 0 and json.loads(out).items() >= {"same": True, "proved": True}.items()


@pytest.mark.slow
def test_unnoticed_slips_fail_only_a_strict_run(run):
    write(RACE)
    call = "validate game.yaml --mutate --engine reference --effort 0.2 --set leaps=off --players 2"
    status, out, _ = run(call)
    assert status == 0 and "Nothing would notice `>` for `>=`" in out and "    winner: " in out
    status, out, _ = run(f"{call} --strict --json")
    found = json.loads(out)["mutants"]
    assert status == 1 and found["tried"] == found["caught"] + len(found["missed"]) > 3
    assert {"line", "change", "moves", "example"} <= found["missed"][0].keys()


def test_two_failures_in_one_position_share_its_board(run):
    write(RACE + "examples:\n  wrong:\n    play: 2\n    expect: [total == 7, total == 8]\n")
    status, out, _ = run("validate game.yaml --effort 0")
    assert status == 1 and out.count("Expected:") == 2 and out.count("After 1 move") == 1
