"""What the first draft of an auction game expects of its spreadsheet, its bids and its secrets."""

import pytest

from pauses.tiny import refusal, start, told

WORKS = """
cards: |
  Name,Maker,Sale,Note
  Jar,Van Ash,Open,Very old
  Cup,Van Ash,Fixed price,Very old
  Key,Corvo,Fixed price,
  Bell,Corvo,Open,
piles: {deck: {}}
"""
PURSES = "state: {pot: number, cash: {per: player, start: 40, seen_by: owner}}"
BID = 'pot = choose(3..cash[mover], "Bid more than 2", optional=true, seen_by=players)'


@pytest.mark.parametrize("declared", ["", "tables: {sales: [open, fixed_price]}"])
def test_phrases_that_recur_in_a_column_are_names(declared):
    do = 'say("[{deck & fixed_price}; {deck & van_ash}; {count(makers)}; {count(sales)}]")'
    state = start(do, head=WORKS + declared).play("go")
    assert "[Cup, Key; Jar, Cup; 2; 2]" in told(state, "ann")


def test_cards_with_no_type_are_coloured_by_the_first_column_that_groups_them():
    jar, cup, key, bell = (
        each.colour for each in start("again()", head=WORKS).scene("ann").piles[0].cards
    )
    assert jar == cup != key == bell


def test_a_bid_is_typed_as_it_is_spoken():
    state = start(BID, head=PURSES).play("go")
    assert state.play("Bid 7") == state.play("7") != state.play("pass") == state.play("done")
    assert told(state.play("7"), "bo") == "Ann bids 7."
    assert "Choose from 3 to 40." in str(refusal(state, "bid 41"))


def test_pass_does_not_decline_a_question_about_passing():
    state = start('if may("Will you pass?"): pot = 1').play("go")
    assert "`pass`" in str(refusal(state, "pass"))
