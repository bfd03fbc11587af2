import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

# Seeded and untimed, so that a run gives the same answer on any machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Many tests start the program, and each would otherwise compile all its modules again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A run in the background ignores Ctrl-C, and so would the programs that tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="module")
def collect_seldom():
    """Loaded games are many objects and little garbage, and those that tests share last."""
    gc.set_threshold(500_000)  # anew, since the command sets its own
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(params=["reference", "native"])
def engine(request):
    return request.param


@pytest.fixture(autouse=True)
def own_state_folder(tmp_path_factory, monkeypatch):
    """Games that a test leaves behind must not join the ones that a person has kept."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / "state"))


@pytest.fixture(autouse=True, scope="session")
def own_cache_folder(tmp_path_factory):
    """No test, nor any server that tests share, may meet what a person's computer has learnt."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A slow test that skips has found something missing, and must not pass unnoticed."""
    report = yield
    if report.skipped and item.get_closest_marker("slow"):
        report.outcome = "failed"
    return report
