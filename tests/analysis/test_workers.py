import json
import os
import signal
import subprocess
import sys
import time
from contextlib import chdir, suppress

import pytest

import rulewright
from analysis.toys import COIN, NIM, RACE, toy
from cli.terminal.real_terminal import Terminal
from rulewright.analysis import analyse

SETTINGS = {"games": 3000, "ladder": [8], "ladder_games": 20, "seed": 3}
SCRIPT = f"""
import json, rulewright
from rulewright.analysis import analyse
game = rulewright.load("toy.yaml", engine="native")
print(json.dumps(analyse(game, workers=3, **{SETTINGS}).as_dict()))
"""


@pytest.mark.slow
def test_a_plain_script_gets_the_same_report_from_three_workers_as_from_one(tmp_path):
    (tmp_path / "toy.yaml").write_text(RACE)
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/script.py").write_text(SCRIPT)
    (tmp_path / "random.py").write_text("open('imported', 'w')")
    command = [sys.executable, "scripts/script.py"]
    printed = subprocess.check_output(command, cwd=tmp_path, timeout=300)
    assert not (tmp_path / "imported").exists()
    assert json.loads(printed) == analyse(toy(RACE), workers=1, **SETTINGS).as_dict()


@pytest.mark.slow
def test_a_fault_in_a_worker_reaches_the_caller():
    with pytest.raises(rulewright.RulesetError, match="rule taking"):
        analyse(toy(NIM.replace("left -= n", "left -= n // (n - 2)"), "reference"), workers=2)


def workers_of(process):
    return [child for child in process.children() if "--process-name" in child.cmdline()]


@pytest.mark.slow
def test_losing_a_local_worker_keeps_the_games_so_far(caplog):
    import psutil

    def kill_one(done):
        with suppress(psutil.Error):
            for child in workers_of(psutil.Process())[:1]:
                child.kill()

    report = analyse(toy(RACE), workers=2, progress=kill_one, **SETTINGS)
    assert report.interrupted and 0 < report.games < 3000
    assert "ended from outside" in caplog.text
    assert workers_of(psutil.Process()) == []


@pytest.mark.slow
def test_a_long_run_takes_a_worker_for_each_core(monkeypatch):
    import psutil

    def count(done):
        counts.append(len(workers_of(psutil.Process())))
        raise KeyboardInterrupt

    counts = []
    monkeypatch.setattr("rulewright.analysis.workers.cores", lambda: 3)
    for games in 100, 100_000_000:
        analyse(toy(RACE), games=games, ladder=[], progress=count)
    assert counts == [2, 3]


def games_played(text):
    return analyse(toy(text, "reference"), workers=2, games=20, ladder=[]).games


@pytest.mark.slow
def test_a_worker_of_the_callers_own_pool_can_analyse():
    import multiprocessing

    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(games_played, [RACE]).get(120) == 20


@pytest.mark.slow
@pytest.mark.parametrize("playing", [False, True], ids=["starting", "playing"])
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_nothing_outlives_the_command(how, playing, tmp_path):
    import psutil

    (temporary := tmp_path / "temporary").mkdir()
    line = "-m rulewright analyse pig --games 100000000 --ladder none --workers 2 --csv a.csv"
    command = psutil.Popen(
        [sys.executable, *line.split()],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(temporary)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while len(workers_of(command)) < 2 or (
            playing and not any(file.stat().st_size > 9999 for file in tmp_path.glob(".a.csv*"))
        ):
            assert command.poll() is None
            time.sleep(0.01)
        time.sleep(0.5 if playing else 0.05)
        os.killpg(command.pid, signal.SIGINT) if how == "ctrl-c" else command.kill()
        # Every process that it started holds these pipes, so they end only when all have gone.
        out, err = command.communicate(timeout=60)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(command.pid, signal.SIGKILL)
    assert (err, list(temporary.iterdir())) == (b"", [])
    if how == "ctrl-c":
        assert (command.returncode, b"Stopped early" in out) == (130, playing)


@pytest.mark.slow
def test_a_real_ctrl_c_leaves_a_tuning_unconfirmed_and_unsaved(tmp_path):
    (tmp_path / "toy.yaml").write_text(COIN)
    line = (
        "tune toy.yaml --vary odds --goal even --agent random --games 1000 "
        "--engine reference --workers 1 --variant fair.yaml"
    )
    with chdir(tmp_path), Terminal(*line.split(), NO_COLOR="1") as terminal:
        terminal.shows("━").press("\x03")  # without colour, only the part that is done is drawn
        assert terminal.status() == 130
        terminal.shows("not confirmed")
    assert not (tmp_path / "fair.yaml").exists()
