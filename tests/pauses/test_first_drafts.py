"""What the first draft of a card game expects of turns, suits, menus and its messages."""

import pytest

import rulewright
from pauses.tiny import load, on_each_engine, start, text_of, told

FOUR = "ann, bo, cy, di"
DECK = "cards: {ranks: [1, skip], suits: [red, blue]}\npiles: {deck: {}, hand: {per: player}}\n"


def fault(do, head):
    with pytest.raises(rulewright.RulesetError) as refused:
        start(do, head=head)
    return refused.value.diagnostics[0]


@on_each_engine
@pytest.mark.parametrize(
    ("change", "following", "next_but_one"),
    [
        ("pot = 0", "bo", "cy"),
        ("reverse(turn_order)", "di", "cy"),
        ("eliminated += bo", "cy", "di"),
        ("sitting_out = [ann, cy]", "bo", "di"),
        ("turn_order = [cy, ann]", "cy", "ann"),
    ],
)
def test_the_next_in_turn_is_whoever_the_turn_would_reach(engine, change, following, next_but_one):
    do = change + '\nsay("[{opponent} {next_in_turn(mover)}]")'
    state = start(do, engine, players=FOUR).play("go")
    assert state.to_move == (following,)
    assert f"[{following} {following}]" in told(state, "ann").lower()
    skipping = start(change + "\nturn_to(next_in_turn(turns=2))", engine, players=FOUR)
    assert skipping.play("go").to_move == (next_but_one,)


def test_of_two_players_the_opponent_is_the_other_even_when_out():
    state = start('sitting_out += bo\nsay("[{opponent}]")', players="ann, bo").play("go")
    assert "[Bo]" in told(state, "ann")


def test_a_suit_can_be_chosen():
    state = start('say("{choose(suits)} of {count(ranks)}")', head=DECK).play("go")
    assert [str(move) for move in state.moves()] == ["red", "blue"]
    assert "blue of 2" in told(state.play("blue"), "ann").lower()


def test_no_declines_a_menu():
    state = start('menu("Q", optional=true):\n  "one": pot = 1').play("go")
    assert state.play("no") == state.play("done")


def test_a_menu_may_return_from_every_alternative():
    head = 'state: {pot: number}\nscore: pot\ndefine:\n  size: |\n    menu("Q"):\n'
    head += '      "one": return 1\n      "two": return 2\n      else: return 0\n'
    assert start("pot = size", head=head).play("go").play("two").scores["ann"] == 2


def test_faces_that_are_numbers_are_told_apart_from_their_counts():
    head = "tables: {faces: [claw, 1]}\nstate: {dice: bundle of face}"
    assert "2 × 1" in told(start('dice["1"] = 2\nsay("{dice}")', head=head).play("go"), "ann")


def test_a_suggested_name_is_quoted_where_it_must_be():
    assert '"red skip"' in fault("put(redskip, hand[mover])", DECK).mended


def test_a_column_of_amounts_is_told_how_to_be_one():
    head = "cards: |\n  card | cost\n  hut  | 1 wood\npiles: {deck: {}}\nstate: {pot: number}"
    assert "bundle of" in fault("pot += hut.cost", head).message


def test_cards_that_start_face_up_behind_a_deck_are_warned_of():
    head = "cards: {ranks: 1..4}\npiles: {deck: {per: 1..2, seen_by: nobody}, market: {}}"
    assert [
        each.code for each in load(text_of("pass", head).replace("pass", "again()")).warnings
    ] == ["start"]


def test_a_piece_that_is_put_down_with_no_owner_is_warned_of():
    head = "board: {grid: 2x2}\npieces: {disc: {ann: X, bo: O}}"
    (found,) = load(text_of("put(disc, a1)", head, players="ann, bo")).warnings
    assert found.code == "no-owner" and "put(mover.disc, a1)" in found.mended
