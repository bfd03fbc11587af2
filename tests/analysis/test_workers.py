import io
import json
import subprocess
import sys

import pytest

import rulewright
from analysis.toys import NIM, RACE, toy
from rulewright.analysis import analyse

SETTINGS = {"games": 3000, "ladder": [8], "ladder_games": 20, "seed": 3}
SCRIPT = f"""
import json, rulewright
from rulewright.analysis import analyse
game = rulewright.load("toy.yaml", engine="native")
print(json.dumps(analyse(game, workers=3, **{SETTINGS}).as_dict()))
"""


def test_a_plain_script_gets_the_same_report_from_three_workers_as_from_one(tmp_path):
    (tmp_path / "toy.yaml").write_text(RACE)
    (tmp_path / "script.py").write_text(SCRIPT)
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, timeout=300)
    assert json.loads(printed) == analyse(toy(RACE), workers=1, **SETTINGS).as_dict()


@pytest.mark.slow
def test_a_fault_in_a_worker_reaches_the_caller():
    with pytest.raises(rulewright.RulesetError, match="rule taking"):
        analyse(toy(NIM.replace("left -= n", "left -= n // (n - 2)"), "reference"), workers=2)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two worker processes on loopback. They cannot see the ruleset's file."""
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "processes": False}
    with LocalCluster(n_workers=0, protocol="tcp://", **local) as scheduler:
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address]
        command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen(command, cwd=tmp_path) for _ in range(2)]
        try:
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(2, timeout=300)
                yield address, workers, client
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_same_report(cluster):
    address, workers, client = cluster
    killed_at = []

    def kill_one(done):
        if done > 0.2 and not killed_at:
            assert len(client.nthreads()) == 2
            workers[0].kill()
            killed_at.append(done)

    there, here, settings = io.StringIO(), io.StringIO(), SETTINGS | {"ladder_games": 400}
    remote = analyse(toy(RACE), scheduler=address, progress=kill_one, csv=there, **settings)
    assert killed_at[0] < 0.5 and len(client.nthreads()) == 1
    assert remote.as_dict() == analyse(toy(RACE), workers=1, csv=here, **settings).as_dict()
    assert there.getvalue() == here.getvalue()


@pytest.mark.slow
def test_losing_a_local_worker_keeps_the_games_so_far(caplog):
    import psutil

    others = set(psutil.Process().children())

    def kill_ours(done):
        for child in set(psutil.Process().children()) - others:
            child.kill()

    report = analyse(toy(RACE), workers=2, progress=kill_ours, **SETTINGS)
    assert report.interrupted and 0 < report.games < 3000
    assert "ended from outside" in caplog.text
