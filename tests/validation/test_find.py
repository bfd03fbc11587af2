import pytest

import rulewright
from rulewright import validation
from validation.small import LOCK, RACE, rule, validated


def found(text, formula, **more):
    more = {"engine": "reference"} | more
    return validation.find("game.yaml", formula, sources={"game.yaml": text}, **more)


def test_the_shortest_game_is_ready_to_play_on_from_and_to_paste():
    situation = found(RACE, "total == 9 and times(leap) == 1", options={"leaps": True}, players=3)
    assert situation.proved and sorted(situation.moves) == ["2", "2", "2", "leap"]
    assert situation.state.play("1").winners == ("bob",)
    report = validated(f"{RACE}examples:\n{situation.example}\n", effort=0)
    assert report.diagnostics == [] and "1 of 1 example passed." in report.checked


def test_an_example_found_with_another_number_in_a_table_loads():
    text = RACE + "tables:\n  steps: |\n    step | size\n    hop  | 1\n"
    example = found(text, "total == hop.size", options={"hop.size": 2}).example
    edited = text.replace("hop  | 1", "hop  | 2")
    assert "hop.size: 2" in example and validated(f"{edited}examples:\n{example}\n", effort=0).ok


def test_what_is_true_at_the_start_and_what_never_is():
    assert found(RACE, "total == 0").moves == []
    never = found(RACE, "total == 12")
    assert (never.found, never.proved, never.moves) == (False, True, None)


def test_a_formula_that_cannot_be_worked_out_is_not_true_there():
    assert found(RACE, "6 // (total - 2) == 3").moves == ["2", "2"]


def test_nothing_is_proved_past_a_fault():
    stopped = found(RACE + rule("small", invariant="total < 5"), "total == 7")
    assert not stopped.found and not stopped.proved and "fault" in stopped.checked[-1]


def test_a_fault_in_the_formula_is_placed_in_it():
    with pytest.raises(rulewright.RulesetError) as raised:
        found(RACE, "1 + totl > 3")
    (fault,) = raised.value.diagnostics
    assert (fault.file, fault.column, fault.mended) == ("FORMULA", 5, "1 + total > 3")
    with pytest.raises(rulewright.UsageError, match="Give a formula"):
        found(RACE, " ")


@pytest.mark.slow
def test_a_far_situation_is_found_but_not_proved_shortest():
    situation = found(LOCK, "right == 12", engine="auto", effort=0.05)
    assert len(situation.moves) == 12 and not situation.proved


@pytest.mark.slow
def test_the_shortest_game_of_othello_has_the_nine_moves_that_maruo_found():
    situation = validation.find("othello", "score(white) == 0")
    assert len(situation.moves) == 9 and situation.proved
