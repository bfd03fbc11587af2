import pytest

from loading import BUNDLED, SMALL
from rulewright import validation

QUICK = ("othello", "kuhn-poker", "tic-tac-toe")
# The other large games take minutes in all, so `tests/benchmarks/hobby.py` validates those.
PLAYED = [*SMALL, "harbour", "shire", "skirmish", "gin-rummy"]


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in QUICK else pytest.mark.slow) for n in PLAYED]
)
def test_a_default_run_gives_no_warning(name):
    report = validation.validate(name)
    assert report.diagnostics == []
    assert report.games >= 100


@pytest.mark.parametrize(
    "name",
    [*SMALL[::4], *(pytest.param(n, marks=pytest.mark.slow) for n in BUNDLED if n not in PLAYED)],
)
def test_every_setting_loads_and_every_example_passes(name):
    assert validation.validate(name, effort=0).diagnostics == []
