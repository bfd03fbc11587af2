import pytest

from validation.small import RACE, kinds, marked, rule, validated

GAME = RACE + rule("gently", restrict="add", require="n == 1 or total > 0") + "examples:\n  it:\n"


def ran(*lines):
    return validated(GAME + "".join(f"    {line}\n" for line in lines), effort=0)


@pytest.mark.parametrize(
    "lines",
    [
        ["legal: '1'", "refuse: {2: gently}"],
        ["play: 1, 2", "allow: [1, 2]", "expect: total == 3 and to_move == ann"],
        ["set: total = 9", "to_move: bob", "play: '1'", "ending: arriving", "winner: bob"],
        ["options: {leaps: on, goal: 5}", "players: 3", "play: 1, 1, leap", "winner: cy"],
    ],
)
def test_true_examples_pass(lines):
    report = ran(*lines)
    assert report.diagnostics == [] and "1 of 1 example passed." in report.checked


@pytest.mark.parametrize(
    ("lines", "place", "expected", "actual"),
    [
        (["play: 1, 2", "expect: total == 4"], "total == 4", "`total == 4`", "`total` is 3"),
        (["play: 2, 1"], "2", "`2` can be played", "Rule gently"),
        (["play: '1'", "legal: '1'"], "legal", "`1`, and nothing else", "`2` can be played too"),
        (["allow: [1, 2]"], "2", "`2` is legal", "Rule gently"),
        (["refuse: {1: gently}"], "1", "refused by `gently`", "It is legal"),
        (["refuse: {2: adding}"], "adding", "refused by `adding`", "refused by `gently`"),
        (["refuse: {hop: adding}"], "hop", "refused by `adding`", "not a move"),
        (["ending: arriving"], "arriving", "the ending `arriving`", "not over"),
        (["set: total = 9", "play: '1'", "winner: bob"], "bob", "a win for bob", "nn wins"),
        (["set: total = 9", "play: '1'", "winner: nobody"], "nobody", "no winner", "nn wins"),
        (["winner: nobody"], "nobody", "no winner", "not over"),
        (["options: {goal: 5}", "expect: goal + total == 9"], "goal + total == 9", "9", "is 5"),
    ],
)
def test_a_failure_shows_expected_beside_actual(lines, place, expected, actual):
    (finding,) = ran(*lines).findings
    found = finding.diagnostic
    assert (found.code, marked(found)) == ("example-failed", place) and finding.scene
    heading, wanted, got = found.message.splitlines()
    assert "`it`" in heading and expected in wanted and actual in got


def test_a_rule_that_faults_in_an_example_is_named():
    report = ran("options: {goal: 40}", "set: total = 1", "expect: 5 // (total - 1) == 1")
    assert kinds(report) == [("zero-divisor", None)]
    assert "example `it`" in report.diagnostics[0].message


def test_an_example_may_cite_a_card_that_other_options_leave_out():
    text = RACE.replace("state:", "piles: {deck: {}}\nstate:") + (
        "cards:\n  rows:\n    plain: {text: Nothing.}\n"
        "    brake: {text: Add only one., copies: 0 if leaps else 1, while_in: deck,"
        " restrict: add, require: n == 1}\n"
        "examples:\n  braking:\n    refuse: {2: brake}\n"
    )
    assert kinds(validated(text, effort=0)) == []
    assert kinds(validated(text.replace("{2: brake}", "{2: broke}"), effort=0)) == [
        ("unknown-rule", None)
    ]
