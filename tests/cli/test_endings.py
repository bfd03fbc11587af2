"""However its streams are set up and whenever it is stopped, a command ends as the manual says."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from released.surface import flags
from rulewright.analysis.solver import Solver
from rulewright_cli import common

pytestmark = pytest.mark.skipif(os.name != "posix", reason="It needs a POSIX shell and signals.")
QUICK = "--games 20 --ladder none --engine reference"
# One command for each way of writing: the table, `print`, Typer, Rich, bytes, and with workers.
LINES = [
    "play tic-tac-toe", "replay kept.game", "schema", "--help", "validate pig --static",
    "rules pig --html -", f"analyse pig {QUICK} --workers 2 --csv -",
]  # fmt: skip


@pytest.fixture
def shell(run):
    run("play tic-tac-toe --seat x=human --seat o=human --save kept.game", piped="a1\n")

    def ran(line, **streams):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        command = ["sh", "-c", f'exec "$0" -m rulewright {line}', sys.executable]
        buffered = {k: v for k, v in os.environ.items() if k != "PYTHONUNBUFFERED"}
        done = subprocess.run(command, input=b"", env=buffered, timeout=120, **streams)
        return done.returncode, done.stdout, done.stderr

    return ran


@pytest.fixture
def unread():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("line", LINES)
@pytest.mark.slow
def test_closed_streams_are_harmless(shell, line):
    assert shell(f"{line} <&- >&- 2>&-")[0] == 0


@pytest.mark.slow
def test_an_error_stays_out_of_standard_output_when_standard_error_is_closed(shell):
    assert shell("rules no-such-game 2>&-")[:2] == (2, b"")


@pytest.mark.parametrize("line", LINES)
@pytest.mark.slow
def test_a_broken_pipe_ends_it_quietly(shell, unread, line):
    assert shell(line, stdout=unread) == (141, None, b"")


def test_an_error_that_nobody_reads_ends_it_quietly(shell, unread):
    assert shell("rules no-such-game", stderr=unread) == (141, b"", None)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="It needs a full disk.")
def test_a_full_disk_gets_one_sentence(shell):
    assert shell("perft pig 2 >/dev/full") == (1, b"", b"Error: No space left on device\n")


# Python wraps what is raised while a class is being made in an error of its own.
CTRL_C = """
import signal, sys
class Finder:
    def find_spec(self, name, *rest):
        if name == {module!r}:
            sys.meta_path.remove(self)
            type("Class", (), dict(member=self))
    def __set_name__(self, *rest):
        signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Finder())
"""
SCRIPT = "import sys; from rulewright_cli.app import main; sys.exit(main())"


@pytest.mark.parametrize("module", ["typer", "lark"])
@pytest.mark.parametrize("start", [["-m", "rulewright"], ["-c", SCRIPT]], ids=["module", "script"])
@pytest.mark.slow
def test_ctrl_c_during_an_import(start, module, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CTRL_C.format(module=module))
    done = subprocess.run(
        [sys.executable, *start, "rules", "pig"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


@pytest.mark.parametrize("line", ["analyse pig", "compare pig pig"])
@pytest.mark.slow
def test_ctrl_c_gives_the_report_so_far_and_status_130(run, monkeypatch, line):
    def advance(done):
        if done > 0.3:
            raise KeyboardInterrupt

    monkeypatch.setattr(common, "progress", contextmanager(lambda *_: (yield advance)))
    status, out, _ = run(f"{line} {QUICK} --workers 1 --json --html page.html")
    assert status == 130 and json.loads(out)["findings"][0].startswith("Stopped early")
    assert "Stopped early" in Path("page.html").read_text("utf-8")


def test_ctrl_c_gives_what_is_proved_and_status_130(run, monkeypatch):
    def prove(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Solver, "prove", prove)
    status, out, _ = run("solve tic-tac-toe --engine reference --json")
    assert (status, json.loads(out)["stopped"]) == (130, "interrupted")


def test_the_manual_says_which_commands_take_each_shared_flag():
    page = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")
    rows, taken = re.findall(r"(?m)^\| `(--[a-z]+).*\| (.*) \|$", page), flags()
    assert len(rows) >= 6
    for flag, names in rows:
        takers = {name for name in taken if {flag, f"{flag}="} & set(taken[name])}
        assert set(re.findall(r"`(\w+)`", names)) == takers, flag
