"""Dask clusters on loopback, each part a process of its own, and none with the ruleset's file."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import rulewright
from analysis.toys import NIM, RACE, toy
from rulewright.analysis import analyse

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
SETTINGS = {"games": 3000, "ladder": [8], "ladder_games": 400, "seed": 3}
ENDLESS = {"games": 100_000_000, "ladder": []}
LACKING = "import sys; sys.modules['rulewright'] = None"


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes, self.workers = folder, [], []

    def open(self):
        from distributed import Client

        file = self.folder / "scheduler.json"
        # The scheduler has no need of Rulewright.
        more = ["--port", "0", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
        self.scheduler = self.start("dask_scheduler", LACKING, *more)
        self.client = Client(scheduler_file=str(file), timeout=120, set_as_default=False)
        self.address = json.loads(file.read_text())["address"]

    def start(self, module, prelude, *more):
        code = f"{prelude}\nfrom distributed.cli.{module} import main; main()"
        command = [sys.executable, "-c", code, "--host", "127.0.0.1", "--no-dashboard", *more]
        self.processes.append(subprocess.Popen(command, cwd=self.folder))
        return self.processes[-1]

    def hire(self, prelude="", wait=True):
        more = ["--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0"]
        self.workers.append(self.start("dask_worker", prelude, self.address, *more))
        if wait:
            self.client.wait_for_workers(len(self.workers), timeout=120)

    def checkout(self, change=None):
        """Code that makes a worker use a copy of this Rulewright, as Windows would check it out."""
        for name in "interpreter", "rulesets", "schema":
            junk = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, self.folder / name, ignore=junk)
        for file in self.folder.rglob("*.py"):
            file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
        if change:
            with (self.folder / change[0]).open("a") as file:
                file.write(change[1])
        return f"import sys; sys.path.insert(0, {str(self.folder / 'interpreter')!r})"


@pytest.fixture
def cluster(tmp_path):
    cluster = Cluster(tmp_path)
    try:
        cluster.open()
        yield cluster
        cluster.scheduler.send_signal(signal.SIGCONT)
        cluster.client.close()
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


def once(action, after=0.0):
    """A progress callback."""
    left = [action]
    return lambda done: left.pop()() if left and done > after else None


def test_a_cluster_that_loses_a_worker_gives_the_same_report(cluster):
    cluster.hire()
    cluster.hire(cluster.checkout())
    there, here, kill = io.StringIO(), io.StringIO(), once(cluster.workers[0].kill, 0.2)
    remote = analyse(toy(RACE), scheduler=cluster.address, progress=kill, csv=there, **SETTINGS)
    assert len(cluster.client.nthreads()) == 1
    assert remote.as_dict() == analyse(toy(RACE), workers=1, csv=here, **SETTINGS).as_dict()
    assert there.getvalue() == here.getvalue()


def test_a_fault_on_a_cluster_reaches_the_caller(cluster):
    cluster.hire()
    faulty = toy(NIM.replace("left -= n", "left -= n // (n - 2)"), "reference")
    with pytest.raises(rulewright.RulesetError, match="rule taking"):
        analyse(faulty, scheduler=cluster.address)


@pytest.mark.parametrize(
    ("part", "how", "words"),
    [
        ("worker", "SIGKILL", "no workers for 5 seconds"),
        ("scheduler", "SIGKILL", "failed"),
        ("scheduler", "SIGSTOP", "failed"),
    ],
)
def test_losing_the_cluster_keeps_the_games_so_far(cluster, part, how, words, caplog, monkeypatch):
    monkeypatch.setattr("rulewright.analysis.cluster._PATIENCE", 5)
    cluster.hire()
    victim = cluster.scheduler if part == "scheduler" else cluster.workers[0]
    kill = once(lambda: os.kill(victim.pid, getattr(signal, how)))
    report = analyse(toy(RACE), scheduler=cluster.address, progress=kill, **ENDLESS)
    assert report.interrupted and report.games > 0
    assert words in caplog.text


def test_a_run_goes_on_if_a_worker_comes_in_time(cluster):
    def replace():
        cluster.workers.pop().kill()
        while cluster.client.nthreads():
            time.sleep(0.05)
        cluster.hire(wait=False)

    cluster.hire()
    remote = analyse(toy(RACE), scheduler=cluster.address, progress=once(replace), **SETTINGS)
    assert remote.as_dict() == analyse(toy(RACE), workers=1, **SETTINGS).as_dict()


UNFIT = {
    "lacking": (None, "cannot import Rulewright"),
    "code": (("interpreter/rulewright/core/luck.py", "pick = lambda *_: 0\n"), "another version"),
    "library": (("rulesets/lib/cards.yaml", "# Mended.\n"), "another version"),
    "release": (
        ("interpreter/rulewright/analysis/jobs.py", "work = lambda job: run(job)\n"),
        "another version",
    ),
}


@pytest.mark.parametrize("kind", UNFIT)
def test_a_worker_without_this_very_rulewright_is_refused(cluster, kind):
    change, words = UNFIT[kind]
    cluster.hire()
    (fit,) = cluster.client.nthreads()
    cluster.hire(cluster.checkout(change) if change else LACKING)
    (unfit,) = set(cluster.client.nthreads()) - {fit}
    with pytest.raises(rulewright.UsageError, match=f"{unfit}.*{words}"):
        analyse(toy(RACE), scheduler=cluster.address, **SETTINGS)


@pytest.mark.parametrize("kind", ["lacking", "code"])
def test_such_a_worker_that_joins_late_ends_the_run(cluster, kind, caplog):
    change, words = UNFIT[kind]
    cluster.hire()
    join = once(lambda: cluster.hire(cluster.checkout(change) if change else LACKING))
    report = analyse(toy(RACE), scheduler=cluster.address, progress=join, **ENDLESS)
    assert report.interrupted and words in caplog.text
    assert report.wins == analyse(toy(RACE), workers=1, games=report.games, ladder=[]).wins
