"""What `put` takes: a unit by its name, and a pile for each player."""

import pytest

from language.rulesets import fault, shown

UNITS = "players: [a]\nboard: {grid: 4x1}\nunits: |\n  unit | copies\n  rat  | 2\n"
PILES = """
cards: {ranks: [1..4]}
piles:
  pot: {per: player, start: {a: ["1", "2"], b: "3"}}
  bag: {per: player}
  shop: {start: "4"}
"""


@pytest.mark.parametrize("more", ["", "pieces: {door: +}\n"])
@pytest.mark.parametrize(
    "steps, left",
    [
        ('put("rat 2", d1)', "rat 2"),
        ('put(["rat 1", "rat 2"], d1); remove("rat 1")', "rat 2"),
        ('put(units, d1); destroy("rat 2")', "rat 1"),
    ],
)
def test_a_unit_is_put_and_taken_off_by_its_name(steps, left, more):
    assert shown("d1.units", UNITS + more, steps.replace("; ", "\n")) == left


def test_a_wrong_name_of_a_unit_is_called_that():
    assert "no unit called" in fault(shown, "1", UNITS, 'put("rat 3", d1)').message


def test_each_player_s_pile_goes_to_their_own():
    counts = "100 * count(bag[a]) + 10 * count(bag[b]) + count(pot)"
    assert shown(counts, PILES, "put(pot, bag)") == "210"


def test_one_pile_cannot_go_to_everyone():
    assert "for player in players" in fault(shown, "1", PILES, "put(shop, bag)").message
