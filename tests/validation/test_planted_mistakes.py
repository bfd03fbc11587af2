"""Mistakes planted in the founding games. Each is caught by a default run, with no examples."""

import pytest
import yaml

import rulewright
from loading import played
from rulewright import validation
from rulewright.table import Table
from thorough import some
from validation.planted import BROKEN, FOUNDING, MISTAKES, planted, text_of


@pytest.mark.parametrize("mistake", some(MISTAKES), ids=lambda mistake: mistake.name)
@pytest.mark.slow
def test_the_default_run_catches(mistake):
    report = validation.validate("planted.yaml", sources=planted(mistake))
    by_kind = {(f.diagnostic.code, f.diagnostic.rule): f for f in report.findings}
    finding = by_kind[mistake.code, mistake.rule]
    found = finding.diagnostic
    assert report.ok == mistake.code.startswith("never-")
    if report.ok:
        return
    assert finding.scene and len(found.moves) <= mistake.most_moves
    saved = Table.from_text(finding.saved_game).state
    assert [str(move) for _, move in saved.history] in (found.moves, found.moves[:-1])
    if mistake.code in (BROKEN, "no-move", "none-used", "out-of-range", "payoff-range"):
        with pytest.raises(rulewright.RulesetError) as met:
            played(saved.game.start(), found.moves).moves()
        assert met.value.diagnostics[0].code == mistake.code


def test_there_are_enough_and_every_invariant_is_broken_by_one():
    invariants = {
        (game, name)
        for game in FOUNDING
        for group in yaml.load(text_of(game), yaml.BaseLoader)["rules"].values()
        for name, clauses in group.items()
        if "invariant" in clauses
    }
    assert invariants == {(m.game, m.rule) for m in MISTAKES if m.code == BROKEN}
    assert len(MISTAKES) >= 25
