import pytest

from rulewright import validation
from validation.small import RACE, kinds, rule, validated


@pytest.mark.parametrize(
    ("clauses", "code"),
    [
        ({"move": "rest", "when": "total > 50"}, "never-made"),
        ({"chance": "slip", "when": "total > 50"}, "never-made"),
        ({"restrict": "add", "require": "total < 50"}, "never-forbade"),
        ({"restrict": "moves", "prefer": "total > 50"}, "never-forbade"),
        ({"move": "hop", "require": "total < 50", "do": "total += 1"}, "never-forbade"),
        ({"after": "add", "when": "total > 50", "do": "total = 0"}, "never-fired"),
        ({"skip": "total > 50"}, "never-fired"),
        ({"end": "total > 50", "overrides": "arriving"}, "never-ended"),
    ],
)
def test_a_rule_that_is_never_at_work(clauses, code):
    report = validated(RACE + rule("idle", **clauses))
    assert report.ok and kinds(report) == [(code, "idle")]
    assert "dead for certain" in report.diagnostics[0].message


def test_without_a_proof_a_rule_is_only_unseen():
    text = RACE.replace("state:\n", "state:\n  path: number\n").replace(
        "default: 10", "default: 40"
    )
    text += rule("path", after="add", do="path = 3 * path % 1_000_000_007 + n")
    report = validated(text + rule("idle", skip="total > 50"), options={"leaps": False})
    assert not report.proved and f"in {report.games:,} games" in report.diagnostics[0].message


def test_a_ranking_that_forbids_is_at_work():
    assert kinds(validated(RACE + rule("greedy", restrict="add", prefer="n - 2"))) == []


@pytest.mark.parametrize(
    ("clauses", "example"),
    [
        ({"move": "rest", "when": "total == 20"}, "play: rest"),
        ({"restrict": "add", "require": "total + n != 22"}, "refuse: {2: rare}"),
        ({"after": "add", "when": "total == 21", "do": "total = 0"}, "play: '1'"),
        ({"end": "total == 21", "overrides": "arriving"}, "play: '1'"),
    ],
)
@pytest.mark.slow
def test_an_example_counts(clauses, example):
    text = RACE.replace("total >= goal", "total in goal..15") + rule("rare", **clauses)
    settings = {"options": {"goal": 10, "leaps": False}}
    assert len(validated(text, **settings).diagnostics) == 1
    text += f"examples:\n  far out:\n    set: total = 20\n    {example}\n"
    report = validated(text, **settings)
    assert report.diagnostics == [] and "No game can reach" in report.checked[-1]


def test_steering_reaches_what_random_play_would_not():
    """Thirty ones in a row come once in a thousand million random games."""
    text = RACE.replace("default: 10", "default: 40").replace("state:\n", "state:\n  ones: 0..99\n")
    text += rule("counting", after="add", do="ones = ones + 1 if n == 1 else 0")
    text += rule("patient", end="ones == 30", winner="mover")
    assert validated(text, options={"leaps": False}, effort=0.3).diagnostics == []


def test_a_variant_is_not_warned_of_what_it_inherits():
    parent = RACE + rule("idle", skip="total > 50") + "define:\n  spare: 1\n"
    sources = {"parent.yaml": parent, "child.yaml": "format: 1\nextends: parent\n"}
    report = validation.validate("child.yaml", sources=sources, effort=0.05)
    assert report.diagnostics == [] and "not `idle`" in report.checked[-1]


def test_an_error_holds_back_the_warnings():
    text = RACE + rule("idle", skip="total > 50") + rule("small", invariant="total < 3")
    assert kinds(validated(text)) == [("broken-invariant", "small")]
