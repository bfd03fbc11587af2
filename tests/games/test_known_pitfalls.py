"""Mistakes that other game programs have made, one test for each kind."""

import pytest

import rulewright
from games.chess_positions import chess_at
from loading import game, legal, played
from rulewright.table import Table


def example(name, title):
    return game(name, example=title).start()


def test_a_blocked_othello_player_passes():
    state = example("othello", "a blocked player passes in tournament play")
    assert not state.over and legal(state) == ["pass"] and legal(state.play("pass")) == ["c1"]


def test_one_closed_mini_board_frees_the_choice_and_ends_nothing():
    state = played(game("ultimate-tic-tac-toe").start(), "d5, b5, f5, h5, e5")
    assert not state.over and len(state.moves()) == 81 - 9 - 2
    assert legal(state.play("i1")) == [f"{c}{r}" for c in "ghi" for r in "123" if c + r != "i1"]


def test_kalah_is_counted_after_the_sweep():
    state = example("kalah", "the sweep comes before the count")
    assert state.previous.scores["south"] > state.previous.scores["north"]
    assert state.winners == ("north",) and sum(state.scores.values()) == 48


def test_a_man_crowned_by_a_jump_stops():
    state = example("draughts", "crowning ends the turn")
    assert state.to_move == ("white",) and "27-23" in legal(state)


def test_backgammon_plays_both_dice_or_the_larger():
    assert legal(example("backgammon", "one die may not spoil the other")) == ["24/23"]
    assert legal(example("backgammon", "the larger die when only one can be played")) == ["24/18"]


@pytest.mark.parametrize(("rook", "repeated"), [("1R3p1k", True), ("R1P2p1k", False)])
@pytest.mark.slow
def test_only_a_legal_en_passant_makes_a_position_different(rook, repeated):
    state = chess_at(f"7n/8/8/K7/{rook}/8/4P3/7N w - -").play("e2e4")
    assert ("f4e3" in legal(state)) != repeated
    assert played(state, ["h8g6", "h1f2", "g6h8", "f2h1"] * 2).over == repeated


def test_a_ko_belongs_to_the_state_and_goes_with_an_undo():
    table = Table(game("go", size=4), {"black": "human", "white": "human"})
    for move in "b3 c3 a2 d2 b1 c1 a4 b2 c2".split():  # noqa: SIM905
        table.play(move)
    with pytest.raises(rulewright.IllegalMove, match="superko"):
        table.play("b2")
    table.undo()
    table.play("c2")
    for move in ("d4", "a1", "b2"):
        table.play(move)
    table.undo()
    assert "b2" in legal(table.state)


def test_every_id_of_chess_decodes_to_a_move_that_has_it():
    chess = game("chess")
    assert all(chess.move(number).id == number for number in range(chess.action_count))
    for move in chess_at("1n2k3/P7/8/8/8/8/8/R3K2R w KQ -").moves():
        assert str(chess.move(move.id)) == str(move)
