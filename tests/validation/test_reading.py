"""What is found without playing: faults under other settings, and unused names."""

import pytest

import rulewright
from rulewright import validation
from validation.small import RACE, kinds, marked, rule, validated


def test_a_sound_game_has_nothing_to_report():
    report = validated(RACE)
    assert report.ok and report.diagnostics == [] and report.games > 500


def test_a_file_that_does_not_load_is_reported_and_not_raised():
    report = validated(RACE.replace("total += n", "totl += n"))
    assert not report.ok and report.games == 0
    assert [marked(found) for found in report.diagnostics] == ["totl"]


@pytest.mark.parametrize(
    ("condition", "flags"),
    [
        ("leaps", "--set leaps=on"),
        ("goal == 23", "--set goal=23"),
        ("goal > 30", "--set goal=40"),
        ("leaps and goal == 5", "--set goal=5 --set leaps=on"),
        ("count(players) == 3", "--players 3"),
    ],
)
def test_a_rule_is_checked_under_a_setting_that_brings_it_in(condition, flags):
    text = RACE + rule("extra", with_=condition, after="add", do="totl = 0")
    (found,) = validated(text, static=True).diagnostics
    assert (found.severity, marked(found)) == ("error", "totl") and f"`{flags}`" in found.message


def test_a_setting_that_is_given_is_kept_to():
    text = RACE + rule("extra", with_="leaps", after="add", do="totl = 0")
    assert validated(text, options={"leaps": False}, static=True).diagnostics == []


def test_a_rule_that_no_setting_brings_in():
    text = RACE + rule("extra", with_="goal > 40", after="add", do="total = 0")
    assert kinds(validated(text, static=True)) == [("never-in-force", "extra")]


def test_an_option_whose_range_depends_on_another():
    text = RACE.replace("  leaps:", "  lead: {range: goal..2 * goal}\n  leaps:")
    assert validated(text.replace(">= goal", ">= goal + lead"), static=True).diagnostics == []


def test_unused_names():
    text = RACE.replace("state:\n", "state:\n  spare: flag\n")
    text += "define:\n  twice(n): n * 2\ntables:\n  moods: [calm, cross]\n"
    report = validated(text, static=True)
    assert report.ok and {found.code for found in report.diagnostics} == {"unused-name"}
    assert [marked(found) for found in report.diagnostics] == ["spare", "twice", "moods"]


def test_a_name_is_used_if_any_setting_uses_it():
    text = RACE.replace("total += 3", "total += stride") + "define:\n  stride: 3\n"
    assert validated(text, static=True).diagnostics == []


def test_static_plays_nothing():
    text = RACE + rule("small", invariant="total < 1") + "examples:\n  bad: {play: '7'}\n"
    report = validated(text, static=True)
    assert report.diagnostics == [] and report.games == 0


@pytest.mark.parametrize(
    "call",
    [{"options": {"colour": 1}}, {"players": 9}, {"engine": "steam"}, {"effort": float("nan")}],
)
def test_a_wrong_call_is_raised(call):
    with pytest.raises(rulewright.UsageError):
        validation.validate("othello", **call)
