import csv
import io
import json

import pytest

from analysis.planted import ARMY, DECK, DRAFT, LOCKS, ROLES
from analysis.toys import NIM, toy
from rulewright.analysis import analyse, compare, sweep

QUICK = {"games": 400, "workers": 1}


@pytest.fixture(autouse=True)
def _short_practice(monkeypatch):
    monkeypatch.setattr("rulewright.analysis.plan._PRACTICE", range(200, 1501))


def by_name(report):
    return {each.name: each for each in report.components}


def overlap(one, other):
    return one.worth.low <= other.worth.high and other.worth.low <= one.worth.high


@pytest.mark.parametrize(
    "text",
    [ARMY, *(pytest.param(each, marks=pytest.mark.slow) for each in (DECK, DRAFT))],
    ids=["army", "deck", "draft"],
)
def test_the_bargain_is_first_the_dud_last_and_the_twins_level(text):
    report = analyse(toy(text), components=True, **QUICK)
    first, *_, last = report.components
    assert (first.name, first.verdict, last.name) == ("bargain", "too strong", "dud")
    assert first.worth.low > 0 > last.worth.high and last.verdict == "dominated"
    assert overlap(by_name(report)["twin_a"], by_name(report)["twin_b"])
    assert report.findings[0].startswith("`bargain` looks too strong")
    assert set(report.agents.values()) == {"computer:practised"}


def test_what_only_winners_can_afford_is_not_called_strong():
    report = analyse(toy(ARMY), components=True, agents="random", **QUICK)
    assert report.choices["hire statue"].low > 0.7  # the company that it keeps
    statue = by_name(report)["statue"]
    assert statue.worth.low < 0 < statue.worth.high < by_name(report)["bargain"].worth.high
    assert statue.verdict != "too strong"
    assert not [each for each in report.findings if "hire statue" in each]


PRIZES = """
format: 1
name: Prizes
players: [ann, bob]
tables:
  prizes: |
    prize  | points
    gold   | 9
    silver | 4
    tin    | 1
state: {score: {per: player}}
rules:
  constitutive:
    picking:
      text: Each picks a prize, or shrugs.
      move: pick(prize in prizes)
      do: score[mover] += prize.points
    shrugging: {text: A shrug scores nothing., move: shrug}
    ending:
      text: The better prize wins.
      end: times(pick) + times(shrug) == 2
      winner: highest(score)
"""


class Greedy:
    def choose(self, observation):
        return observation.moves[0]


def test_worth_is_the_gap_to_the_next_best_choice():
    report = analyse(toy(PRIZES), components=True, agents=Greedy(), games=20, workers=1)
    worths = [(each.name, each.kind, each.worth.value) for each in report.components]
    assert worths == [
        ("gold", "row", 5),
        ("silver", "row", -5),
        ("tin", "row", -8),
        ("shrug", "move", -9),
    ]
    assert [(each.name, each.worth.value) for each in report.moves] == [("pick", 9), ("shrug", -9)]
    gold = report.components[0]
    assert (gold.taken.value, gold.first_taken.value, gold.chances.value) == (1, 1, 1)
    assert report.trials.unit == "points" and gold.wins.value == 0.5


@pytest.mark.slow
def test_cards_that_are_good_only_together_are_found_though_no_learner_takes_them():
    report = analyse(toy(LOCKS), components=True, **QUICK)
    lock, key, stone = map(by_name(report).get, ("lock", "key", "stone"))
    assert (lock.verdict, lock.partner, key.partner) == ("combination", "key", "lock")
    assert lock.taken.value < 0.05 and stone.partner is None
    assert lock.worth.value == pytest.approx(60 - 20 - 20 - 6 - 6, abs=0.5)
    assert any(each.startswith("`lock` works with `key`") for each in report.findings)


SHELF = """
format: 1
name: Shelf
players: [ann, bob]
tables:
  prizes: |
    prize | cost | points
    crown | 8    | 30
    ring  | 3    | 9
    bead  | 3    | 4
    shell | 3    | 3
    straw | 3    | 1
state: {score: {per: player}}
rules:
  constitutive:
    picking:
      text: Each picks any prize, and then a cheap one.
      move: pick(prize in prizes)
      require: prize.cost <= (8 if times(pick) < 2 else 3)
      do: score[mover] += prize.points
    ending: {text: The richer wins., end: times(pick) == 4, winner: highest(score)}
strategies:
  greedy: {text: Take the most., moves: [pick by highest prize.points]}
"""


@pytest.mark.slow
@pytest.mark.parametrize("agent", [Greedy(), "greedy"], ids=["own", "strategy"])
def test_a_staple_is_no_bargain_and_a_cheap_card_is_weighed_against_its_like(agent):
    report = analyse(toy(SHELF), components=True, agents=agent, games=20, workers=1)
    assert [(each.name, each.worth.value, each.verdict) for each in report.components] == [
        ("crown", 30 - 9, "staple"),
        ("ring", pytest.approx(9 - 4, abs=2), "too strong"),  # barred, a strategy uses habit
        ("bead", 4 - 9, "dominated"),
        ("shell", 3 - 9, "dominated"),
        ("straw", 1 - 9, "dominated"),
    ]
    assert report.findings[0].startswith("`ring`") and "`crown` is a staple" in report.findings[1]


@pytest.mark.slow
def test_what_has_no_price_is_not_too_strong_where_all_win_together():
    together = PRIZES.replace(
        "winner: highest(score)", "winner: players if score[ann] > 5 else nobody"
    )
    report = analyse(toy(together), components=True, agents=Greedy(), games=20, workers=1)
    assert (report.components[0].name, report.components[0].verdict) == ("gold", "staple")


@pytest.mark.slow
def test_the_computer_that_searches_can_be_barred_too():
    report = analyse(toy(PRIZES), components=True, agents="computer:30", games=20, workers=1)
    assert report.components[0].name == "gold" and report.components[0].worth.low > 0


@pytest.mark.slow
def test_what_is_dealt_or_deployed_at_the_start_is_measured():
    found = by_name(analyse(toy(ROLES), components=True, **QUICK))
    # The hero has 4 against a mean of 0; without it, a mean of 0 against one of 4/3.
    for name, truth in {
        "giant": 5,
        "mouse": 1,
        "hero": 16 / 3,
        "farmer": 0,
        "fool": -16 / 3,
    }.items():
        assert found[name].worth.low < truth < found[name].worth.high, name
    assert (found["giant"].way, found["hero"].way) == ("deployed", "dealt")


AIMING = """
format: 1
name: Aiming
players: [ann, bob]
cards: {rows: {wolf: {copies: 4}, lamb: {copies: 4}}}
piles: {stock: {}, hand: {per: player}, field: {per: player}}
rules:
  constitutive:
    dealing:
      text: Ann has the wolves, and Bob the lambs.
      setup: |
        put(2 wolf, hand[ann], from=stock)
        put(2 lamb, hand[bob], from=stock)
    aiming: {text: Point at any creature., move: "aim(card in field[ann] | field[bob])"}
    summoning:
      text: Summon one.
      move: summon(card in hand[mover])
      do: put(card, field[mover], from=hand[mover])
    ending: {text: It ends in a draw., end: times(aim) + times(summon) == 4, winner: nobody}
"""


@pytest.mark.slow
def test_aiming_at_a_card_is_not_taking_it():
    report = analyse(toy(AIMING), components=True, agents="random", games=20, workers=1)
    found = {each.name: each.taken_by for each in report.components}
    assert found == {"wolf": "summon", "lamb": "summon", "aim": "aim"}


@pytest.mark.slow
def test_a_game_with_one_kind_of_move_has_nothing_to_rank():
    report = analyse(toy(NIM), components=True, **QUICK)
    assert report.components == [] and "nothing to rank" in report.findings[0]


@pytest.mark.slow
def test_components_come_in_every_form():
    rows = io.StringIO()
    report = analyse(toy(ARMY), components=True, csv=rows, **QUICK)
    document = json.loads(json.dumps(report.as_dict()))["components"]
    assert document[0]["worth"].keys() == {"value", "low", "high", "count"}
    table = list(csv.DictReader(io.StringIO(rows.getvalue())))
    assert [row["name"] for row in table] == [each["name"] for each in document]
    assert float(table[0]["worth"]) == pytest.approx(document[0]["worth"]["value"], 1e-4)
    assert "too strong" in report.text() and "<b>bargain</b> looks too" in report.html()
    assert "components" not in analyse(toy(NIM), ladder=[], **QUICK).as_dict()


@pytest.mark.slow
def test_ctrl_c_reports_on_the_learners_so_far():
    def progress(done):
        if done > 0.1:
            raise KeyboardInterrupt

    report = analyse(toy(ARMY), components=True, progress=progress, **QUICK)
    assert report.interrupted and 0 < report.trials.learners < 3
    assert report.findings[0].startswith("Stopped early") and "too early" in report.findings[1]


@pytest.mark.slow
def test_a_comparison_leads_with_the_changed_component_and_then_fairness():
    found = sweep(toy(ARMY), "bargain.cost", [2, 6], **QUICK)
    assert found.reports[0].skill == []
    assert found.findings[0].startswith("`bargain` is worth +") and "is beyond" in found.findings[0]
    assert found.findings[1].startswith("Fairness")
    assert (found.measures[0].name, found.measures[0].differences[1].high < 0) == ("bargain", True)
    edited = toy(ARMY.replace("dud     | 4    | 0", "dud     | 1    | 9"))
    assert compare(toy(ARMY), edited, ladder=[], **QUICK).findings[0].startswith("`dud` is worth -")


@pytest.mark.slow
def test_a_default_report_uses_a_competent_player_where_random_play_says_nothing():
    report = analyse(toy(DECK), ladder=[], **QUICK)
    assert set(report.agents.values()) == {"computer:practised"}
    assert "better than random play" in report.findings[-1]
    assert set(analyse(toy(ARMY), ladder=[], **QUICK).agents.values()) == {"random"}
