"""Faults that show only in play, each in a game small enough to know the shortest case."""

import pytest

from validation.small import RACE, kinds, marked, rule, validated

LONG = RACE.replace("default: 10", "default: 40")


def test_a_fault_is_shrunk_to_the_shortest_game(engine):
    text = RACE + rule("unlucky", invariant="total != 8")
    (finding,) = validated(text, engine=engine, effort=0.1).findings
    assert finding.diagnostic.moves == ["2"] * 4
    assert finding.story[0].rule == "adding"


def test_a_game_of_hundreds_of_moves_is_shrunk():
    """A walk at random takes about 1,600 steps to get 40 away, and a straight one takes 40."""
    text = RACE.replace("total: 0..99", "total: number").replace("n in 1..2", "n in [-1, 1]")
    text = text.replace("total >= goal", "total <= -4 * goal") + rule(
        "near", invariant="total < 40"
    )
    (found,) = validated(text, options={"leaps": False}, effort=0.3).diagnostics
    assert found.moves == ["1"] * 40


def test_a_fault_under_another_setting_says_which():
    (found,) = validated(RACE.replace("total += 3", "total -= 3"), effort=1).diagnostics
    assert (found.code, found.rule, found.moves) == ("out-of-range", "leaping", ["leap"])
    assert "--set leaps=on" in found.message


def test_a_fault_with_another_number_of_players():
    text = RACE + rule("two", invariant="to_move.number < 3")
    (found,) = validated(text, effort=1).diagnostics
    assert "--players 3" in found.message and len(found.moves) == 2


def test_different_faults_are_all_reported():
    text = RACE + rule("no-six", invariant="total != 6") + rule("no-nine", invariant="total != 9")
    assert [found.rule for found in validated(text).diagnostics] == ["no-six", "no-nine"]


def test_a_fault_in_the_first_position():
    (found,) = validated(RACE + rule("begun", invariant="total > 0")).diagnostics
    assert (found.code, found.moves) == ("broken-invariant", [])


def test_a_player_with_no_move_cites_the_rule_that_forbids():
    text = RACE + rule("stuck", restrict="moves", require="total != 4")
    (found,) = validated(text).diagnostics
    assert (found.code, found.rule, found.moves) == ("no-move", "stuck", ["2", "2"])


def test_an_endless_loop_names_its_rule():
    steps = "|\n        while total > 0:\n          total = 1"
    text = RACE + rule("loop", after="add", when="total == 4", do=steps)
    assert kinds(validated(text)) == [("out-of-fuel", "loop")]


def test_an_endless_game_is_shown_where_it_can_no_longer_end():
    text = RACE.replace("total += n", "total = min(total + n, 20)").replace(">= goal", "== 3")
    (found,) = validated(text, options={"leaps": False, "goal": 5}).diagnostics[:1]
    assert (found.code, found.severity, found.rule) == ("endless", "error", "arriving")
    assert found.moves == ["2", "2"]


def test_a_game_with_no_ending():
    text = RACE.replace("total += n", "total = goal").partition("    leaping")[0]
    found = validated(text).diagnostics[0]
    assert (found.code, found.moves) == ("endless", []) and "No rule has an `end`" in found.message


def test_games_that_are_only_slow_are_a_warning():
    text = RACE.replace("total += n", "total = total + 1 if n == 1 else 0") + "ply_limit: 400\n"
    report = validated(text.replace("default: 10", "default: 7"), options={"leaps": False})
    assert report.ok and kinds(report) == [("cut-short", "arriving")]


@pytest.mark.parametrize(("also", "faults"), [("total == 3", 1), ("false", 0)])
def test_one_notation_is_a_fault_only_where_both_moves_are_legal(also, faults):
    text = RACE.replace("add(n in 1..2)", "add(n in 1..2)\n      when: total != 5")
    text += rule("other", move="hop", when=f"total == 5 or {also}", notation="'1'", do="total += 1")
    report = validated(text)
    assert kinds(report) == [("same-notation", "other")] * faults
    assert all(sum(map(int, found.moves)) == 3 for found in report.diagnostics)


def test_an_overlap_of_endings_is_a_fault_unless_one_overrides():
    overshooting = {"end": "total > goal", "loser": "mover"}
    assert kinds(validated(RACE + rule("over", **overshooting))) == [("rival-endings", "over")]
    assert kinds(validated(RACE + rule("over", **overshooting, overrides="arriving"))) == []


@pytest.mark.parametrize(
    "section",
    [
        "score: 10 // (total - 7)",
        "evaluation: 10 // (total - 7)",
        "display:\n  panel:\n    odd: 10 // (total - 7)",
        "display:\n  each_player:\n    odd: 10 // (total - 7)",
        "board: {grid: 2x2}\ndisplay:\n  label: 10 // (total - 7) + cell.row",
        rule("told", after="add", do='say("{10 // (total - 7)}")'),
    ],
)
@pytest.mark.slow
def test_what_is_only_shown_must_run_too(section):
    (found,) = validated(f"{RACE}{section}\n", options={"leaps": False}).diagnostics
    assert found.code == "zero-divisor" and sum(map(int, found.moves)) == 7


def test_a_notation_that_cannot_be_written():
    text = RACE.replace('"{n}"', '"{6 // (n - 2)}"')
    (found,) = validated(text).diagnostics
    assert (found.code, found.rule) == ("zero-divisor", "adding") and "n=2" in found.message


TWINS = """\
format: 1
players: [x, o]
board: {grid: 4x4}
pieces:
  mark: {x: X, o: O}
define:
  apart(cell):
    is: not any(adjacent(cell) & mine)
    wherever: cells - %s
rules:
  constitutive:
    marking:
      text: Mark a cell that is not beside one of yours.
      move: put_on(cell in empty)
      require: apart(cell)
      do: put(mover.mark, cell)
    blocked:
      text: Whoever cannot move loses.
      end: not can(to_move)
      winner: mover
"""


@pytest.mark.parametrize(
    ("whole", "how"),
    [
        ("adjacent(mine)", None),
        ("adjacent(occupied)", "leaves out"),
        ("shift(mine, up)", "takes in"),
    ],
)
@pytest.mark.slow
def test_wherever_must_agree_with_its_definition(whole, how):
    found = validated(TWINS % whole).diagnostics
    assert [(each.code, marked(each)) for each in found[:1]] == [
        ("wrong-wherever", f"cells - {whole}")
    ] * bool(how)
    assert all(how in each.message for each in found)


@pytest.mark.slow
def test_a_run_is_repeatable_and_the_seed_changes_it():
    text = LONG + rule("unlucky", invariant="total != 37")
    one, same, other = (validated(text, seed=seed) for seed in (1, 1, 2))
    assert one == same and one.checked != other.checked


def test_more_effort_plays_more_and_progress_runs_to_the_end():
    done = []
    less, more = validated(RACE, effort=0.02), validated(RACE, effort=0.2, progress=done.append)
    assert 8 * less.games < more.games
    assert done == sorted(done) and done[-1] == 1
