"""Counting, analysing and solving games whose steps pause."""

from collections import Counter
from fractions import Fraction

import pytest

import rulewright
from rulewright.agents import agent, observe
from rulewright.analysis import analyse, solve
from rulewright.simulation import perft, random_games

NIM = """\
format: 1
players: [ann, bo]
state: {left: {start: 7, type: 0..7}}
rules:
  constitutive:
    taking:
      text: Take one, and perhaps a second. Whoever takes the last wins.
      move: take
      do: |
        left -= 1
        if may("Take another?", when=left > 0): left -= 1
    ending: {text: The last wins., end: left == 0, winner: mover}
"""
FLOW = """\
format: 1
players: [ann, bo]
state: {score: {per: player}}
flow: |
  for round in 1..2:
    for player in players:
      wagering(player)
rules:
  constitutive:
    wagering:
      text: Take a point, or gamble for three.
      stage: wagering(player)
      do: |
        if may("Gamble?", by=player): score[player] += 3 * roll(0..1)
        else: score[player] += 1
    ending: {text: The most points win., end: flow_ended, winner: highest(score)}
"""
PAIRS = """\
format: 1
players: [ann]
state: {total: number}
rules:
  constitutive:
    picking:
      text: Pick two numbers.
      move: pick
      do: total = sum(choose(1..4, "Pick two", count=2))
    ending: {text: That is all., end: total > 0, winner: mover}
"""


def loaded(text, engine="reference"):
    return rulewright.load("game.yaml", sources={"game.yaml": text}, engine=engine)


@pytest.mark.parametrize("engine", ["reference", pytest.param("native", marks=pytest.mark.slow)])
def test_random_games_favour_no_selection_and_count_each_pick_once(engine):
    batch = random_games(loaded(PAIRS, engine).start(), 1, 0, 1200)
    counts = Counter(tuple(each.moves) for each in batch)
    assert len(counts) == 6 and all(160 < count < 240 for count in counts.values())
    assert batch.widest == 3


def test_a_random_seat_favours_no_selection():
    asked = observe(loaded(PAIRS).start().play("pick"), "ann")
    counts = Counter(str(agent("random", seed).choose(asked)) for seed in range(1200))
    assert [round(counts[first] / 200) for first in "123"] == [3, 2, 1]


def test_turns_are_counted_through_pauses():
    assert perft(loaded(NIM).start(), 3, turns=True) == [2, 4, 8]
    flow = loaded(FLOW).start()
    assert perft(flow, 3, turns=True) == perft(flow, 3) == [2, 4, 8]


def test_nim_is_won_by_leaving_a_multiple_of_three():
    solution = solve(loaded(NIM).start().play("take"))
    assert (solution.winner, solution.best_moves) == ("ann", ["no"])


def test_a_flow_with_luck_has_the_value_that_a_direct_search_finds():
    def value(lead, left):
        if not left:
            return Fraction((lead > 0) - (lead < 0))
        sign = 1 if left % 2 == 0 else -1
        gamble = (value(lead + 3 * sign, left - 1) + value(lead, left - 1)) / 2
        return sign * max(sign * gamble, sign * value(lead + sign, left - 1))

    assert solve(loaded(FLOW)).value == value(0, 4)


def test_a_report_names_answers_by_their_question_and_follows_the_lead_in_a_flow():
    report = analyse(loaded(FLOW), games=100, ladder=(), workers=1)
    assert set(report.choices) == {"yes (wagering, Gamble?)", "no (wagering, Gamble?)"}
    assert "ann: yes (wagering, Gamble?)" in report.openings
    assert report.rules["wagering"].value == 4
    assert report.lead_changes.value > 0.2


def test_an_answer_is_not_counted_as_its_rules_move():
    report = analyse(loaded(PAIRS), games=20, ladder=(), workers=1)
    assert report.rules["picking"].value == 1
