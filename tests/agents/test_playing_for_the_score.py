"""Where every ending pays the same, the computer plays for the score, and `validate` says so."""

import pytest

import rulewright
from loading import BUNDLED, game
from playing import contest
from rulewright.agents import agent, hints, observe
from rulewright.agents.fixed_result import fixed_result
from validation.small import kinds, validated

TAKING = """
format: 1
players: [{players}]
state: {{heap: {{per: player}}, note: {{type: flag{secret}}}}}
score: {score}
{more}
rules:
  constitutive:
    taking:
      text: Take some points.
      move: take(points in 0..9)
      do: |
        heap[mover] += points
        note = points == 5
    ending:
      text: Four turns end it.
      end: times(take) == 4
      {result}
"""
SHARED = "sum(heap[each] for each in players)"


def taking(result, players="solo", score="heap[player]", more="", secret=""):
    return TAKING.format(**locals())


def loaded(text, engine="native"):
    return rulewright.load("it.yaml", engine=engine, sources={"it.yaml": text})


FIXED = {
    "the only player is the highest": (taking("winner: highest(score)"), 9, 1),
    "and the lowest": (taking("winner: lowest(score)"), 0, 1),
    "the highest loses": (taking("loser: highest(score)"), 0, -1),
    "scores below zero": (taking("winner: mover", score="heap[player] - 500"), 9, 1),
    "large scores": (taking("winner: solo", score="heap[player] * 1_000_000"), 9, 1),
    "always lost": (taking("loser: solo"), 9, -1),
    "no winner": (taking(""), 9, 0),
    "one payoff": (taking("payoff: 3", more="payoffs: {range: 0..3}"), 9, 3),
    "a poor evaluation": (taking("winner: solo", more="evaluation: -heap[player]"), 9, 1),
    "a secret": (taking("winner: solo", secret=", seen_by: nobody"), 9, 1),
    "a team wins": (taking("winner: players", "ann, bob"), 9, 1),
    "a team loses": (taking("loser: players", "ann, bob", SHARED), 9, -1),
    "a team ties": (taking("winner: joint_lowest(score)", "ann, bob", SHARED), 0, 1),
    "rivals always draw": (taking("", "ann, bob"), 9, 0),
}


@pytest.mark.parametrize("name", FIXED)
def test_the_computer_takes_the_best_score_and_payoffs_stay(name):
    text, best, payoff = FIXED[name]
    played = loaded(text)
    end = contest(played, dict.fromkeys(played.players, agent("computer:5000", 1)), 0)
    assert [str(move) for _, move in end.history] == [f"take {best}"] * 4
    assert set(end.payoffs.values()) == {payoff}


def test_hints_are_in_the_order_of_the_score_and_still_tell_the_payoff(engine):
    state = loaded(taking("winner: highest(score)"), engine).start().play("take 1").play("take 1")
    found = hints(observe(state, "solo"), "2000")
    assert [(str(move), value) for move, value in found] == [(f"take {n}", 1) for n in (9, 8, 7)]


def test_a_team_gives_up_its_own_points_for_more_in_all():
    text = taking("winner: players", "ann, bob").replace(
        "note = points == 5", "heap[opponent] += 2 * (9 - points)"
    )
    assert str(agent("computer:3000").choose(observe(loaded(text).start(), "ann"))) == "take 0"


@pytest.mark.parametrize(("sure", "best"), [(4, "risk"), (6, "keep")])
def test_luck_is_weighed_by_the_score_to_expect(sure, best):
    text = f"""
format: 1
players: [solo]
state: {{score: {{per: player}}}}
rules:
  constitutive:
    keep: {{text: Keep., move: keep, do: "score[mover] = {sure}"}}
    risk: {{text: Or spin., move: risk, do: ask(spin)}}
    spin: {{text: Spin., chance: spin(face in 1..9), do: "score[mover] = face"}}
    end: {{text: That is all., end: "score[solo] > 0", winner: solo}}
"""
    assert str(agent("computer:200").choose(observe(loaded(text).start(), "solo"))) == best


@pytest.mark.parametrize("name", FIXED)
@pytest.mark.slow
def test_validate_warns(name):
    report = validated(FIXED[name][0], engine="reference")
    assert kinds(report) == [("fixed-result", "ending")] and report.ok
    assert "No choice can change the result" in report.diagnostics[0].message


@pytest.mark.parametrize(
    "text",
    [
        taking("payoff: score(player)", more="payoffs: {range: 0..36}"),
        taking("winner: players if score(mover) >= 20 else nobody"),
        taking("winner: solo if heap[solo] == 100 else nobody"),  # which no game tried will reach
        taking("winner: highest(score)", "ann, bob"),
        taking("winner: highest(heap)", "ann, bob", SHARED),
    ],
)
def test_validate_is_silent_where_a_choice_might_matter(text):
    report = validated(text, engine="reference")
    assert kinds(report) == [] and "No choice" not in " ".join(report.checked)


def test_a_game_that_keeps_no_score_gets_a_remark_and_no_warning():
    text = taking("winner: ann", "ann, bob").replace("score: heap[player]", "")
    report = validated(text, engine="reference")
    assert kinds(report) == []
    assert "No choice can change the result: every ending pays ann 1 and bob -1." in report.checked


@pytest.mark.slow
def test_no_bundled_game_has_a_fixed_result():
    assert [name for name in BUNDLED if fixed_result(game(name))] == []
