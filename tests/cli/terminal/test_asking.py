"""Questions and selections, in a real pseudo-terminal of 80 by 24."""

import re

import pytest

from cli.terminal.real_terminal import Terminal
from table.pausing import ASK_OTHER, DISCARD, TOGETHER, written
from table.rulesets import moves_in

pytestmark = pytest.mark.slow


def test_a_selection_is_gathered_in_any_order_and_undone_as_one(tmp_path):
    with Terminal("play", written(tmp_path, DISCARD), "--seat", "bo=human") as terminal:
        terminal.asks("ann").enter("trade").shows("Discard up to three. [trading] Trade at")
        terminal.asks("ann").press("ma\t").until(lambda: terminal.line.endswith("manor")).enter()
        terminal.shows("Chosen: manor.").asks("ann").enter("silver").shows("Chosen: manor, silver.")
        terminal.asks("ann").enter("undo").shows("Chosen: manor.").asks("ann").enter("gold")
        terminal.shows("not among the things").asks("ann").enter("copper").asks("ann").enter("done")
        terminal.shows("Ann discards copper, manor.").asks("bo").enter("undo")
        terminal.shows("ann: may bo take back your last move?").enter("y")
        terminal.shows("Choose 0 to 3: copper ×2, silver, manor.").asks("ann")
        terminal.enter("silver 2 copper").shows("Ann discards copper ×2, silver.")


def test_the_keyboard_is_passed_to_a_player_who_is_asked_out_of_turn(tmp_path):
    file = written(tmp_path, ASK_OTHER, secret=True)
    with Terminal("play", file, "--seat", "bo=human") as terminal:
        terminal.shows("nobody else is looking").enter().asks("ann").enter("trade")
        terminal.shows("Bo to answer: Take a coin? Pass the keyboard to bo. Press Enter")
        assert "ann: hand" not in terminal.text
        terminal.enter().shows("bo: hand").asks("bo")


def test_the_keyboard_is_passed_once_between_players_who_answer_together(tmp_path):
    file = written(tmp_path, TOGETHER, secret=True)
    with Terminal("play", file, "--seat", "bo=human") as terminal:
        terminal.shows("nobody else is looking").enter().asks("ann").enter("trade")
        terminal.shows("Discard two.").asks("ann").enter("manor").asks("ann").enter("silver")
        terminal.shows("Enter confirms").enter().shows("Take some coins.").asks("ann").enter("2")
        terminal.shows("Pass the keyboard to bo. Press Enter")
        assert "manor" not in terminal.text
        terminal.enter().shows("Discard two.").asks("bo")
        assert "discards" not in terminal.text


def test_a_bundle_is_built_by_counts_and_confirmed(tmp_path):
    steps = 'put(choose(supply, "Take some", count=1..5), hand[mover], from=supply)'
    with Terminal("play", written(tmp_path, steps), "--seat=bo=human", NO_COLOR="1") as terminal:
        terminal.asks("ann").enter("trade").asks("ann").enter("4 gold").shows("Chosen: gold ×4.")
        assert "✓4" in terminal.asks("ann").text
        terminal.enter("2 manor").shows("Choose 1 to 5, not 6.").asks("ann").enter("-gold")
        terminal.asks("ann").enter("2 manor").shows("Chosen: gold ×3, manor ×2.").asks("ann")
        terminal.enter().shows("Ann takes gold ×3, manor ×2").asks("bo")


def test_a_deck_builder_opens_on_its_market_and_the_hand_and_asks_what_to_buy():
    line = "play", "harbour", "--seat=blue=random", "--seed=1", "--engine=reference", "--speed=off"
    with Terminal(*line, "--ascii") as terminal:
        rows = terminal.asks("red").text.splitlines()
        assert rows[0].startswith("Harbour") and "|Worth 1 coin.|" in terminal.text
        assert len(re.findall(r"\w\[\d\] +x\d+", terminal.text)) == 17
        terminal.enter("buy").shows("buy - card? penny, shilling, cottage").asks("red")
        terminal.enter("ferry").shows("Red buys ferry").asks("red").enter("read assayer")
        assert terminal.shows("You may trash a treasure").output.isascii()


def test_chess_is_pasted_asked_by_parts_and_faces_its_player(tmp_path):
    seats = "--seat=black=human", "--engine=reference", "--speed=off", "--save", tmp_path / "a"
    with Terminal("play", "chess", *seats, NO_COLOR="1") as terminal:
        terminal.asks("white").paste('[Event "A"]\n\n1. e4 e5 {usual}\n2. Nf3').asks("black")
        assert terminal.screen.display[1].startswith("1 │") and "Nf3" in terminal.text
        terminal.enter().shows("From?").asks("black").enter("g8").shows("g8 – to?").asks("black")
        assert terminal.text.count("*") == 3
        terminal.press("\x1b").shows("From?").asks("black").enter("b8 c6").shows("plays Nc6")
        terminal.asks("white").enter("moves").shows("Bb5").asks("white").enter("flip").asks("white")
        assert terminal.screen.display[1].startswith("1 │")
    assert moves_in(tmp_path / "a") == ["e2e4", "e7e5", "g1f3", "b8c6"]


def test_a_long_run_of_numbers_is_offered_as_its_ends(tmp_path):
    file = written(tmp_path, 'coins[mover] = choose(3..90, "Bid", optional=true)')
    with Terminal("play", file, "--seat=bo=human", "--engine=reference") as terminal:
        terminal.asks("ann").enter("trade").shows("3 to 90, done")
