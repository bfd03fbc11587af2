import csv
import io

import pytest

import rulewright
from analysis.toys import COIN, NIM, RACE, toy
from rulewright.analysis import compare, sweep

QUICK = {"workers": 1, "ladder": [], "games": 2000}
TABLE = NIM.replace("[ann, bob]", "{names: [ann, bob, cy], count: 2..3}")


def marked(comparison, side=1):
    return {(m.topic, m.name) for m in comparison.measures if m.beyond_noise[side]}


@pytest.mark.slow
def test_a_game_shows_no_difference_from_itself():
    found = [compare(toy(RACE), toy(RACE), **QUICK | {"games": 40}, seed=s) for s in range(20)]
    assert sum(bool(marked(each)) for each in found) <= 2  # 1 is expected at most
    assert "nothing differs beyond noise" in found[0].findings[0]


def test_the_sides_have_luck_of_their_own():
    first, second = compare(toy(COIN), toy(COIN), **QUICK).reports
    assert first.wins != second.wins and first.openings != second.openings


def test_a_change_is_found_where_it_is_and_nowhere_else():
    found = compare(toy(COIN), toy(COIN, odds=65), **QUICK)
    assert found.sides == ["odds=50", "odds=65"]
    wins = next(m for m in found.measures if m.name == "ann wins")
    assert 0 < wins.differences[1].low < 0.15 < wins.differences[1].high
    assert {topic for topic, _ in marked(found)} == {"wins", "shares", "openings"}
    assert found.tests == len(found.measures)
    assert "ann wins" in found.findings[0]
    assert next(line for line in found.text().splitlines() if "bob wins  " in line).endswith("*")
    assert 'class="beyond"' in found.html()


def test_differences_are_wider_for_the_number_of_measures():
    wins = compare(toy(COIN), toy(COIN), **QUICK).measures[0]
    alone = 2 * 1.96 * (2 * 0.25 / 2000) ** 0.5
    assert wins.differences[1].high - wins.differences[1].low > 1.4 * alone


def test_different_games_are_matched_by_seat():
    found = compare(toy(NIM), toy(COIN.replace("ann", "cy")), **QUICK)
    assert (found.sides, found.measures[0].name) == (["Nim", "Coin"], "seat 1 wins")
    tossing = next(m for m in found.measures if m.name == "tossing")
    assert tossing.values[0] is None and tossing.beyond_noise == [False, False]


def test_a_sweep_compares_each_value_with_the_first():
    found = sweep(toy(COIN), "odds", [50, 51, 80], **QUICK)
    assert found.sides == ["odds=50", "odds=51", "odds=80"]
    assert not marked(found, 1) and ("wins", "ann wins") in marked(found, 2)
    assert "· odds=80" in found.text()


def test_a_sweep_over_players_writes_one_table():
    stream = io.StringIO()
    found = sweep(toy(TABLE, "reference"), "players", **QUICK | {"games": 5}, csv=stream)
    rows = list(csv.DictReader(io.StringIO(stream.getvalue())))
    assert found.sides == ["2 players", "3 players"]
    assert sorted(row["agent_cy"] for row in rows) == [""] * 5 + ["random"] * 5


@pytest.mark.parametrize(
    "option, values, words",
    [
        ("odd", None, "no option `odd`"),
        ("odds", None, "at most 32"),
        ("odds", [1, "1"], "at least two"),
        ("odds", [1, 101], "from 0 to 100"),
        ("players", ["two"], "not a number"),
    ],
)
def test_a_wrong_sweep_is_explained(option, values, words):
    with pytest.raises(rulewright.UsageError, match=words):
        sweep(toy(COIN), option, values, **QUICK)
