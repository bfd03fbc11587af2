import pytest

from loading import BUNDLED, SMALL
from rulewright import validation
from thorough import some
from validation.planted import FOUNDING

QUICK = ("othello", "kuhn-poker", "tic-tac-toe")
# The other large games take minutes in all, so `tests/benchmarks/hobby.py` validates those.
PLAYED = sorted({*QUICK, *FOUNDING, *some([*SMALL, "harbour", "shire", "skirmish", "gin-rummy"])})
UNPLAYED = [name for name in BUNDLED if name in SMALL[::4] or name not in PLAYED]


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in QUICK else pytest.mark.slow) for n in PLAYED]
)
def test_a_default_run_gives_no_warning(name):
    report = validation.validate(name)
    assert report.diagnostics == []
    assert report.games >= 100


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in SMALL[::4] else pytest.mark.slow) for n in UNPLAYED]
)
def test_every_setting_loads_and_every_example_passes(name):
    assert validation.validate(name, effort=0).diagnostics == []
