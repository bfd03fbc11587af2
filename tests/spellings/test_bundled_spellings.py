"""Chess, draughts, backgammon and Go, typed as their players type them."""

import pytest

import rulewright
from loading import game
from rulewright import IllegalMove
from rulewright.table import Table

ITALIAN = "e4 e5 Nf3 Nc6 Bc4 Bc5"
TWO_KNIGHTS = "d4 d5 Nf3 Nf6"
IN_PASSING = "e4 a6 e5 d5"
PROMOTING = "e4 d5 exd5 c6 dxc6 Nf6 cxb7 Na6"
PAWN_OR_BISHOP = "d4 e6 c4 Bb4+ Nc3 a6 Bd2 Bxc3"
BISHOP_ALONE = "d4 e6 b3 Bb4+ Nc3 a6 Bd2 Bxc3"


def chess(record):
    return game("chess").start().play_record(record)


def meaning(state, text):
    return " ".join(map(str, state.moves_for(text)))


def refusal(state, text):
    with pytest.raises(IllegalMove) as raised:
        state.play(text)
    return raised.value


@pytest.mark.parametrize(
    ("record", "notation", "texts"),
    [
        ("", "e2e4", ["e4", "E4", "e2-e4", "e2–e4", "Pe2-e4", "e4!?", "e2e4!", "E2E4", "e2 e4"]),
        ("", "g1f3", ["Nf3", "nf3", "NF3", "Ngf3", "N1f3", "Ng1f3", "Ng1-f3"]),
        (ITALIAN, "e1g1", ["O-O", "0-0", "o-o", "OO", "0–0", "e1-g1"]),
        (ITALIAN, "c4f7", ["Bxf7+", "Bxf7", "Bf7", "bxf7+", "B×f7", "Bc4xf7+!!", "c4xf7"]),
        (TWO_KNIGHTS, "b1d2", ["Nbd2", "N1d2", "nbd2"]),
        (IN_PASSING, "e5d6", ["exd6", "ed6", "exd6 e.p.", "exd6ep", "e5xd6"]),
        (PROMOTING, "b7a8q", ["bxa8=Q", "bxa8Q", "ba8=q", "b7xa8=Q", "b7a8Q"]),
        (PROMOTING, "b7b8n", ["b8=N", "b8N", "b8n", "b7-b8=N"]),
        (PAWN_OR_BISHOP, "b2c3", ["bxc3", "bc3"]),
        (PAWN_OR_BISHOP, "d2c3", ["Bxc3", "Bc3"]),
        (BISHOP_ALONE, "d2c3", ["Bxc3", "bxc3"]),
        ("f3 e5 g4", "d8h4", ["Qh4#", "Qh4+", "Qh4++", "Qh4"]),
    ],
)
def test_chess_is_shown_in_the_first_way_and_read_in_all(record, notation, texts):
    state = chess(record)
    assert [str(state.find(text)) for text in texts] == [notation] * len(texts)
    assert state.spell(notation) == texts[0]


@pytest.mark.parametrize(
    ("record", "text", "rule", "words"),
    [
        (TWO_KNIGHTS, "Nd2", "moving", "could be `Nbd2` or `Nfd2`"),
        (PAWN_OR_BISHOP, "BXC3", "moving", "could be `bxc3` or `Bxc3`"),
        ("", "Nxf3", "moving", "Did you mean `Nf3`?"),
        ("", "e4+", "moving", "Did you mean `e4`?"),
        ("", "e5", "pawn", "e5 is not allowed"),
        ("", "Qh5", "queen", "Qh5 is not allowed"),
        ("e4 d5", "d5", "pawn", "d5 is not allowed"),
        (PROMOTING, "b8", "must-promote", ""),
        (ITALIAN + " Ke2 a6 Ke1 a5", "O-O", "may-castle", "O-O is not allowed"),
        ("e4 e5 Bb5", "d6", "check", ""),
        # A bishop can go there, but the text as typed is a pawn's.
        ("b3 a6 e3 a5", "bc4", "pawn", "Did you mean `Bc4`?"),
        ("e3 a6", "b1d3", "knight", "b1d3 is not allowed"),
        ("", "Zf3", None, "is not a move in this game"),
        ("", "e4 e5", None, "is not a move in this game"),
    ],
)
def test_a_chess_move_that_is_doubtful_or_illegal_is_refused(record, text, rule, words):
    found = refusal(chess(record), text)
    assert (found.rule, words in str(found)) == (rule, True), found


def test_a_table_shows_spellings_and_saves_notation():
    table = Table(game("chess"), {"black": "human"})
    for text in "e4", "f5", "Qh5":
        table.play(text)
    assert [text for _, text in table.history(None, spelled=True)] == ["e4", "f5", "Qh5+"]
    assert [text for _, text in table.history(None)] == ["e2e4", "f7f5", "d1h5"]
    assert "3. white: d1h5\n" in table.text()
    assert "Qh5+" in table.narration(None, 3)[0].text


def test_draughts_jumps_run_together():
    state = game("draughts", example="one piece makes all the jumps").start().previous
    for text in "1x10x19", "1x19", "1 × 10 × 19", "1x10 10x19", "1x10x19!":
        assert meaning(state, text) == "1x10 10x19"
    assert meaning(state, "1x10") == "1x10"
    assert "10x17 is not allowed" in str(refusal(state, "1x10x17"))
    assert "turn is over before `19x26`" in str(refusal(state, "1x10x19x26"))
    with pytest.raises(IllegalMove, match="is 2 moves"):
        state.find("1x10x19")


def backgammon(record):
    return game("backgammon").start().play_record(record)


def test_each_side_counts_from_its_own_end():
    white, black = backgammon("opening 6 5"), backgammon("opening 5 6")
    assert [meaning(white, "24/13"), meaning(black, "24/13")] == ["24/18 18/13", "1/7 7/12"]
    assert [meaning(black, "24/18"), meaning(black, "1/7")] == ["1/7", "1/7"]
    assert {*map(white.spell, white.moves())} == {*map(black.spell, black.moves())}
    assert refusal(black, "24/19").rule == "closed-points"
    doubles = white.play_record("24/13 roll 3 3")
    assert meaning(doubles, "8/5(2) 6/3 (2)") == "17/20 17/20 19/22 19/22"
    assert meaning(doubles, "13/7(2)") == "12/15 15/18 12/15 15/18"


def test_hits_entering_and_bearing_off():
    state = backgammon("opening 6 1 13/7 8/7 roll 1 2 13/11 6/5 roll 4 4")
    assert state.spell("24/20") == "24/20*"
    assert meaning(state, "24/20*(2)") == meaning(state, "24/20(2)*") == "24/20 24/20"
    assert meaning(state, "24/20*/16") == meaning(state, "24/16") == "24/20 20/16"
    assert "`8/4`" in str(refusal(state, "8/4*"))
    hit = state.play_record("24/20*(2) 8/4(2) roll 2 3")
    assert (meaning(hit, "bar/22"), hit.spell("bar/3")) == ("bar/3", "bar/22")
    late = game("backgammon", example="a high die bears off from the farthest point").start()
    assert meaning(late, "4/off 2/off") == "4/off 2/off"


def test_two_ways_that_end_differently_are_not_guessed_between():
    state = backgammon("opening 1 2 13/11 6/5 roll 2 4")
    assert "could be `24/20*/18` or `24/22/18`" in str(refusal(state, "24/18"))
    assert meaning(state, "24/22/18") == "24/22 22/18"
    assert meaning(state, "13/7") in ("13/9 9/7", "13/11 11/7")


def test_the_one_notation_that_is_also_a_run_keeps_its_meaning():
    text = (
        "format: 1\nextends: backgammon\nexamples:\n  it:\n    to_move: black\n    position: |\n"
        "      . . . . . .  1●  14● . . . . .  .\n      . . . . . .  . . . . . 15○\n"
        "    set: push([5, 5, 5, 5], dice)\n"
    )
    state = rulewright.load("v.yaml", example="it", sources={"v.yaml": text}).start()
    assert meaning(state, "bar/5") == meaning(state, "bar/20") == "bar/5"
    assert meaning(state, "bar/20/5") == "bar/5 5/10 10/15 15/20"


def test_go_skips_i_only_when_asked():
    usual, plain = (game("go", skip_i=each).start() for each in (True, False))
    assert usual.find("J9").id == plain.find("i9").id
    letters = [each.text for each in usual.scene(None).board.labels if each.text.isalpha()]
    assert "".join(letters) == "abcdefghj"
    assert refusal(usual, "i9").rule is None


def variant(text):
    return rulewright.load("v.yaml", sources={"v.yaml": f"format: 1\nextends: chess\n{text}"})


def test_a_variant_loses_only_the_spellings_that_no_longer_fit():
    changed = variant(
        "define: {in_check(player): 'false'}\n"
        "spellings: {pawns: none}\n"
        "replace:\n  promotion:\n    text: No choice.\n"
        "    move: promote(from in mover.pawn & pawn_rank[opponent], to in pawn_moves(from))\n"
        "    do: go(from, to)\n"
    )
    state = changed.start().play_record("e2e4 f7f5")
    assert [state.spell(text) for text in ("d1h5", "d2d4", "e4f5")] == ["Qh5", "d2d4", "exf5"]


def test_a_notation_in_capitals_is_not_taken_for_a_needless_spelling():
    state = game("chess").start().play_record("d4 a6 Bd2 a5 e3 b6 Qf3 b5 Kd1 c6 Be1 c5")
    assert [str(state.find(text)) for text in ("B1c3", "Bc3")] == ["b1c3", "e1c3"]


def test_a_notation_in_capitals_keeps_its_meaning_where_a_bishop_would_be_spelled_so():
    moves = "h4 a6 h5 a5 h6 a4 hxg7 b6 gxh8=B b5 d4 c6 Bd2 c5 e3 d6 Qf3 e6 Kd1 Ra7 Be1 Ra8 dxc5 Ra7"
    state = game("chess").start().play_record(f"{moves} Be5 Ra8")
    assert [state.spell(move) for move in ("e5c3", "e1c3")] == ["B5c3", "Be1c3"]
    assert [str(state.find(text)) for text in ("B1c3", "Be1c3")] == ["b1c3", "e1c3"]


def test_a_hole_may_be_typed_as_the_board_names_it():
    assert str(game("congkak").start().find("s3", "south")) == "3"
