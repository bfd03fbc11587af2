"""What the first draft of an auction game expects of its spreadsheet, its bids and its secrets."""

import pytest

import rulewright
from pauses.tiny import load, refusal, start, text_of, told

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


def test_values_of_two_columns_combine_as_their_cards():
    state = start('say("[{deck & corvo - open}]")', head=WORKS).play("go")
    assert "[Key]" in told(state, "ann")


def warnings(do="", **parts):
    return [each.message for each in load(text_of(do, **parts), "plain").warnings]


@pytest.mark.parametrize(
    ("do", "warned"),
    [
        ("for pot in 1..4: cash[mover] += roll(1..pot)", True),
        ("let pot = pot + 1", True),
        ("let pot = 1\ncash[mover] += pot", False),  # as clean as it was in release 1.0
    ],
)
def test_a_local_that_hides_a_variable_is_questioned(do, warned):
    assert any("a new `pot`" in each for each in warnings(do, head=PURSES)) == warned


@pytest.mark.parametrize(
    ("do", "though"),
    [
        ("pot = choose(0..cash[mover])", "they see it go into `pot`"),
        ('if choose(0..cash[mover]) > 3 and may("Yield?"): pot = 1', "it decides who is asked"),
    ],
)
def test_a_bid_that_is_secret_only_by_default_is_pointed_out(do, though):
    (message,) = warnings(do, head=PURSES)
    assert though in message and "add `seen_by=players`" in message
    assert not warnings(do.replace("[mover])", "[mover], seen_by=players)"), head=PURSES)


@pytest.mark.parametrize(("pile", "leaks"), [("block", 0), ("", 1)])
def test_a_card_that_has_been_laid_down_and_the_size_of_hands_are_no_secrets(pile, leaks):
    head = WORKS.replace("deck: {}", "block: {}, hand: {per: player, seen_by: owner}")
    do = "let work = choose(hand[mover])\n" + f"put(work, {pile})\n" * bool(pile)
    do += 'if work.sale == open and any(hand) and may("More?"): again()'
    assert len(warnings(do, head=head)) == leaks


def test_a_whole_variable_is_shown_by_everyone():
    story = told(start("reveal(cash)", head=PURSES).play("go"), "bo")
    assert "Everyone shows their cash. Ann: 40, Bo: 40, Cy: 40." in story


STAGES = """
selling: {text: Sell., stage: selling, do: "if TEST: paying"}
paying: {text: Pay., stage: paying, do: pot += 1}
"""
FLOW = '\nflow: |\n  for season in 1..2:\n    if may("Sell?"): selling'


@pytest.mark.parametrize(("test", "rule"), [("pot < 9", "paying"), ("cash[bo] > 9", "selling")])
def test_a_stage_within_a_stage_is_cited_unless_a_secret_decides(test, rule):
    state = start(head=PURSES + FLOW, rules=STAGES.replace("TEST", test)).play("yes")
    assert [event.rule for event in state.story("cy") if "pot" in event.text.lower()] == [rule]


@pytest.mark.parametrize(
    ("test", "advice"),
    [("season > 1", "as an input"), ("choose(1..3, optional=true) == none", "there is 0")],
)
def test_the_message_says_what_to_write_instead(test, advice):
    with pytest.raises(rulewright.RulesetError, match=advice):
        start(head=PURSES + FLOW, rules=STAGES.replace("TEST", test))


def test_what_the_flow_does_after_a_stage_is_not_put_down_to_that_stage():
    rules = 'selling: {text: Sell., stage: selling, do: "pot = choose(1..2)"}'
    state = start(head=PURSES + FLOW + "\n    pot += 5", rules=rules).play("yes").play("2")
    lines = [(event.text, event.rule) for event in state.story("cy")]
    assert lines == [("Ann chooses 2.", "selling"), ("Pot now 7.", None)]
