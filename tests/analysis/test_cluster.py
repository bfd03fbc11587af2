"""Dask clusters on loopback, each part a process of its own, and none with the ruleset's file."""

import csv
import io
import json
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import rulewright
from analysis.planted import ARMY
from analysis.toys import NIM, RACE, toy
from rulewright.agents import methods
from rulewright.agents.learning import store
from rulewright.analysis import analyse, tournament, tune
from rulewright.analysis.entrants import habits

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

    def dismiss(self):
        """Kills the worker that came last."""
        self.workers.pop().kill()
        while len(self.client.nthreads()) > len(self.workers):
            time.sleep(0.05)


def checkout(folder, change=None):
    """Code that makes a worker use a copy of this Rulewright, with some of Windows' line ends."""
    for name in "interpreter", "rulesets", "schema":
        shutil.copytree(ROOT / name, folder / name)
    for file in (folder / "interpreter/rulewright/core").glob("*.py"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    if change:
        with (folder / change[0]).open("a") as file:
            file.write(change[1])
    return f"import sys; sys.path.insert(0, {str(folder / 'interpreter')!r})"


@contextmanager
def running(folder):
    """A scheduler with one worker."""
    cluster = Cluster(folder)
    try:
        cluster.open()
        cluster.hire()
        yield cluster
        cluster.scheduler.send_signal(signal.SIGCONT)
        cluster.client.close()
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with running(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared):
    """Starting one takes seconds, so it is only put back as it was."""
    if not shared.workers:
        shared.hire()
    yield shared
    while shared.workers[1:]:
        shared.dismiss()


def once(action, after=0.0):
    """A progress callback."""
    left = [action]
    return lambda done: left.pop()() if left and done > after else None


def test_a_cluster_that_loses_a_worker_gives_the_same_report(cluster, tmp_path):
    cluster.hire(checkout(tmp_path))
    there, here, kill = io.StringIO(), io.StringIO(), once(cluster.dismiss, 0.2)
    remote = analyse(toy(RACE), scheduler=cluster.address, progress=kill, csv=there, **SETTINGS)
    assert len(cluster.client.nthreads()) == 1
    assert remote.as_dict() == analyse(toy(RACE), workers=1, csv=here, **SETTINGS).as_dict()
    assert there.getvalue() == here.getvalue()


def test_every_question_has_the_same_answer_on_a_cluster(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.analysis.plan._PRACTICE", range(200, 501))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))  # which the worker does not have
    game = toy(ARMY)
    store.keep(game, methods.Skill(methods.HABITS, habits(game, 500)))

    def answers(rows, **where):
        found = (
            analyse(game, components=True, charts=["gold"], games=40, **where),
            tournament(game, ["computer:1:trained", "random"], games=20, csv=rows, **where),
            tune(game, {"bargain.cost": [2]}, ["even"], agents="random", games=20, **where),
        )
        return [each.as_dict() for each in found]

    rows = io.StringIO()
    assert answers(rows, scheduler=cluster.address) == answers(None, workers=1)
    games = csv.DictReader(io.StringIO(rows.getvalue()))
    learnt = [each["opening"] for each in games if each["agent_ann"] != "random"]
    assert learnt.count("hire bargain") + learnt.count("hire statue") == 10


def test_a_fault_on_a_cluster_reaches_the_caller(cluster):
    faulty = toy(NIM.replace("left -= n", "left -= n // (n - 2)"), "reference")
    with pytest.raises(rulewright.RulesetError, match="rule taking"):
        analyse(faulty, scheduler=cluster.address)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
def test_losing_the_scheduler_keeps_the_games_so_far(how, tmp_path, caplog, monkeypatch):
    with running(tmp_path) as cluster:

        def kill():
            monkeypatch.setattr("rulewright.analysis.cluster._PATIENCE", 2)
            cluster.scheduler.send_signal(how)

        report = analyse(toy(RACE), scheduler=cluster.address, progress=once(kill), **ENDLESS)
    assert report.interrupted and report.games > 0 and "failed" in caplog.text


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
def test_a_worker_without_this_very_rulewright_plays_no_game(cluster, kind, tmp_path, caplog):
    change, words = UNFIT[kind]
    (fit,) = cluster.client.nthreads()
    join = once(lambda: cluster.hire(checkout(tmp_path, change) if change else LACKING))
    if kind in ("lacking", "code"):  # it joins late
        report = analyse(toy(RACE), scheduler=cluster.address, progress=join, **ENDLESS)
        assert report.interrupted and words in caplog.text
        assert report.wins == analyse(toy(RACE), workers=1, games=report.games, ladder=[]).wins
    join(1)
    (unfit,) = set(cluster.client.nthreads()) - {fit}
    with pytest.raises(rulewright.UsageError, match=f"{unfit}.*{words}"):
        analyse(toy(RACE), scheduler=cluster.address, **SETTINGS)


def test_a_run_goes_on_if_a_worker_comes_in_time(cluster):
    def replace():
        cluster.dismiss()
        cluster.hire(wait=False)

    remote = analyse(toy(RACE), scheduler=cluster.address, progress=once(replace), **SETTINGS)
    assert remote.as_dict() == analyse(toy(RACE), workers=1, **SETTINGS).as_dict()


def test_losing_every_worker_keeps_the_games_so_far(cluster, caplog, monkeypatch):
    def kill():
        monkeypatch.setattr("rulewright.analysis.cluster._PATIENCE", 2)
        cluster.dismiss()

    report = analyse(toy(RACE), scheduler=cluster.address, progress=once(kill), **ENDLESS)
    assert report.interrupted and report.games > 0 and "no workers for 2 seconds" in caplog.text
