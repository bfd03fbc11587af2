"""Proofs are held to published counts, and to a search over the public `State` in Python."""

import pytest

import rulewright
from rulewright import validation
from validation.small import LOCK, RACE, kinds, rule, validated

PLAIN = {"options": {"leaps": False, "goal": 10}, "players": 2}
# A walk on 0..3, so that positions come round again.
WALK = """\
format: 1
players: [ann]
state:
  at: 0..3
rules:
  constitutive:
    walking:
      text: Go a step either way.
      move: step(n in [-1, 1])
      notation: "{n}"
      do: at = max(at + n, 0)
    arriving:
      text: Three wins.
      end: at == 3
      winner: mover
"""


def reachable(game):
    seen = [game.start()]
    known = set(seen)
    for state in seen:
        for after in map(state.play, state.moves()):
            if after not in known:
                known.add(after)
                seen.append(after)
    return len(seen)


def test_tic_tac_toe_has_its_known_number_of_positions():
    report = validation.validate("tic-tac-toe", {"size": 3, "line": 3}, effort=0.1)
    assert (report.proved, report.positions) == (True, 5478)
    assert report.scope == "proved for all 5,478 positions with the defaults"


@pytest.mark.slow
def test_connect_four_on_a_small_board_has_the_number_that_tromp_gives():
    report = validation.validate("connect-four", {"columns": 4, "rows": 4})
    assert report.positions == 161_029 and "--set" in report.scope


TOGETHER = RACE.replace('"{n}"\n', '"{n}"\n      together: true\n')
PAUSING = RACE.replace("total += n", "total += n * roll(1..2) + choose(0..1, 'More')")
REMEMBERING = WALK.replace("at == 3", "at == 3 or repeats(seen) >= 2") + "history:\n  seen: at\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", [TOGETHER, PAUSING, REMEMBERING], ids=["together", "pause", "past"]
)
def test_the_count_is_that_of_different_states(text, engine):
    settings = PLAIN if "goal" in text else {}
    game = rulewright.load("game.yaml", sources={"game.yaml": text}, engine="plain", **settings)
    report = validated(text, engine=engine, effort=0.05 if engine == "native" else 1, **settings)
    assert report.ok and report.positions == reachable(game)


def test_equal_states_are_told_apart_by_a_count_that_an_invariant_reads():
    assert validated(WALK).positions == 4
    (found,) = validated(WALK + rule("brief", invariant="times(step) < 150")).diagnostics
    assert (found.code, len(found.moves)) == ("broken-invariant", 150)


@pytest.mark.slow
def test_and_by_what_the_move_before_left_behind():
    text = WALK.replace("state:\n", "state:\n  stood: {type: flag, lasts: move}\n")
    text += rule("standing", move="stand", do="stood = true")
    report = validated(text + rule("lively", invariant="not before(stood) or at < 9"))
    assert report.positions == 7


@pytest.mark.slow
def test_nothing_past_the_ply_limit_counts():
    text = WALK + rule("near", invariant="at < 2") + "ply_limit: 1\n"
    assert "broken-invariant" not in [found.code for found in validated(text).diagnostics]


@pytest.mark.slow
def test_a_fault_is_no_proof():
    assert not validated(RACE + rule("unlucky", invariant="total != 8")).proved


def test_a_fault_behind_twelve_exact_choices_is_found_among_endless_positions():
    report = validated(LOCK + rule("shut", invariant="right < 12"), effort=0.2)
    (found,) = report.diagnostics
    assert found.moves == [str((7 * place + 3) % 10) for place in range(12)]


@pytest.mark.slow
def test_even_if_only_two_variables_together_show_the_way():
    text = LOCK.replace("right + 1 if n == (7 * right + 3) % 10 else 0", "right + 1")
    text = text.replace("state:\n", "state:\n  slipped: flag\n").replace(
        "right: 0..12", "right: 0..40"
    )
    text += rule("slipping", after="dial", when="n != (7 * right + 3) % 10", do="slipped = true")
    report = validated(text + rule("shut", invariant="slipped or right < 12"), effort=0.2)
    assert kinds(report) == [("broken-invariant", "shut")]


SECRET = LOCK.replace("path = (11 * path + n) % 1_000_000_007", "path = 0").replace(
    "turns >= 30", "turns >= 13 and right < 12"
)


@pytest.mark.slow
def test_a_trap_that_random_play_never_enters():
    text = SECRET.replace("turns += 1", "turns = min(turns + 1, 13)")
    (found,) = validated(
        text.replace("right = right + 1", "right = 12 if right == 12 else right + 1")
    ).diagnostics
    assert (found.code, len(found.moves)) == ("endless", 12) and "can never end" in found.message


@pytest.mark.slow
def test_two_moves_written_alike_in_one_far_position():
    text = SECRET.replace("turns >= 13 and right < 12", "turns >= 13")
    text += rule("other", move="hop", when="right == 12", notation="'1'", do="turns += 1")
    assert kinds(validated(text.replace("0..12", "0..13"))) == [("same-notation", "other")]


@pytest.mark.slow
def test_a_restriction_that_forbids_in_one_far_position_is_at_work():
    text = SECRET.replace("turns >= 13 and right < 12", "turns >= 12")
    assert (
        validated(text + rule("late", restrict="dial", require="right < 11 or n > 0")).diagnostics
        == []
    )


@pytest.mark.slow
def test_a_restriction_that_only_an_ending_consults_is_not_called_dead():
    text = RACE.replace("end: total >= goal", "end: goal > 0 and not can(to_move)")
    (found,) = validated(
        text + rule("full", restrict="add", require="total < 9"), **PLAIN
    ).diagnostics
    assert found.code == "never-forbade" and "certain" not in found.message


def test_nor_is_one_that_only_the_score_consults():
    text = RACE + rule("first", restrict="add", require="total > 0 or mover == ann")
    text += "score: 1 if can(player) else 0\n"
    report = validated(text, options={"goal": 5, "leaps": False}, players=2, engine="reference")
    (found,) = report.diagnostics
    assert report.proved and found.code == "never-forbade" and "certain" not in found.message


@pytest.mark.slow
def test_a_run_that_tried_little_says_so():
    assert "tried little" in validated(LOCK, effort=0.001).scope
    assert validated(LOCK).scope == ""
