"""Piles that have a `per` each get the cards that their `start` names, or the author is told."""

import pytest

import rulewright
from pauses.tiny import load, text_of

BOX = "box: {start: cards}"


def game(start, before="", after="", copies=6):
    piles = "".join(
        f"\n  {x}" for x in (before, f"hand:\n    per: player\n    start: {start}", after)
    )
    head = f"cards: {{ranks: [a, b], copies: {copies}}}\npiles:{piles}"
    return load(text_of('say("{hand[ann]}/{hand[bo]}/{hand[cy]}")', head))


def hands(loaded):
    said = loaded.start().play("go").story("ann")[-1].text
    return said.lower().replace(" and ", "").replace(", ", "")


def warned(loaded):
    return [found.message for found in loaded.warnings if found.code == "start"]


@pytest.mark.parametrize("before", ["", BOX])
@pytest.mark.parametrize(
    ("start", "held"),
    [
        ("a", "a/a/a"),
        ("[a, a, b]", "aab/aab/aab"),
        ("1 a + 1 b", "ab/ab/ab"),
        ("first(cards & a)", "a/a/a"),
        ("a if owner == ann else b", "a/b/b"),
        ("{ann: a, bo: a, cy: b}", "a/a/b"),
        ("{ann: 2 a, bo: 1 a + 1 b, cy: b}", "aa/ab/b"),
    ],
)
def test_each_gets_its_own(start, held, before):
    loaded = game(start, before)
    assert (hands(loaded), warned(loaded)) == (held, [])


@pytest.mark.parametrize("start", ["1 a", "one_of_each(cards)", "a"])
@pytest.mark.parametrize("after", ["deck: {per: player, start: 1 a}", "pot: {start: 3 a}"])
def test_a_later_pile_leaves_them_their_cards(start, after):
    loaded = game(start, after=after)
    assert (hands(loaded).count("a"), warned(loaded)) == (3, [])


@pytest.mark.parametrize("before", ["", BOX])
def test_too_few_copies(before):
    with pytest.raises(rulewright.RulesetError, match="need 3 of `a`, and the game has 2"):
        game("1 a + 1 b", before, copies=2)
    for start in ("a", "[a, b]", "a | b", "{ann: [a, b], bo: [a, b], cy: []}"):
        [warning] = warned(game(start, before, copies=2))
        assert "too few copies" in warning


def test_a_box_that_comes_too_late():
    [warning] = warned(game("1 a", after=BOX))
    assert "Put `box` first" in warning
