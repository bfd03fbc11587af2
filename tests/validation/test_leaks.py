"""Leaks planted in the bundled games. That those games have none is in test_bundled_games."""

import re

import pytest

from rulewright import validation
from validation.planted import Mistake, planted

LEAKS = [
    Mistake("no bet against a king", "kuhn-poker",
            "      move: bet\n", "      move: bet\n      require: K not in hand[opponent]\n",
            "leak", "betting"),
    Mistake("only a false bid can be called", "liars-dice",
            "when: bid_count > 0\n",
            "when: bid_count > 0\n"
            "      require: showing(bid_face) < bid_count or bid_count == 2 * dice\n",
            "leak", "calling"),
    Mistake("no raise while a king is in the deck", "leduc-poker",
            "  implicit:\n",
            "    caution:\n      text: A rule.\n      restrict: raise\n"
            "      require: K in deck\n  implicit:\n",
            "leak", "caution"),
    Mistake("no shot at the carrier's bow", "battleship",
            "require: cell not in hit | miss",
            "require: cell not in hit | miss"
            " and (cell != first(berth[opponent][carrier]) or count(miss & side[opponent]) < 9"
            " or count(miss & side[opponent]) > 10)",
            "leak", "fresh-target"),
]  # fmt: skip


@pytest.mark.parametrize(
    "leak",
    [
        pytest.param(m, id=m.name, marks=pytest.mark.slow if m.game == "battleship" else [])
        for m in LEAKS
    ],
)
def test_a_planted_leak_is_caught(leak):
    report = validation.validate("planted.yaml", sources=planted(leak))
    (found,) = report.diagnostics
    assert (found.severity, found.code, found.rule) == ("warning", "leak", leak.rule)
    assert found.moves and re.search(r"leaks in [1-9][\d,]* pairs", " ".join(report.checked))
