"""Piped moves, in games whose steps stop to ask."""

import re
from pathlib import Path

import pytest

from rulewright.table import Table
from table.pausing import ASK_OTHER, DISCARD, written

PLAY = "play stall.yaml --seat bo=human --save a.game --engine reference"


def moves(folder):
    return [move for _, move in Table.open(folder / "a.game").history("ann")]


@pytest.mark.parametrize(
    "lines", ["silver copper", "silver + copper, done", "copper\nsilver\ndone"]
)
def test_a_selection_is_piped_whole_or_as_a_save_lists_it(run, tmp_path, lines):
    written(tmp_path, DISCARD)
    ran = run(PLAY, piped=f"trade\n{lines}\ntrade\n")
    assert moves(tmp_path) == ["trade", "copper", "silver", "done", "trade"]
    assert "Choose 0 to 3: copper ×2, silver, manor." in ran.out


def test_the_question_says_who_is_asked_and_by_which_rule(run, tmp_path):
    written(tmp_path, ASK_OTHER)
    out = run(PLAY, piped="trade\n").out
    assert "Bo to answer: Take a coin?" in out
    assert "Take a coin? [trading] Trade at the stall." in out


def test_a_card_can_be_read_and_its_copies_are_counted(run, tmp_path):
    written(tmp_path, DISCARD)
    out = run(PLAY, piped="card gold\ncard golf\n").out
    assert "gold: A fine gold. (cost 4)" in out and "Did you mean `gold`?" in out
    assert "╭gold─────[4]╮" in out and "×6╯" in out and "ann: hand [cost]" in out


def test_a_card_that_is_turned_over_shows_in_its_hidden_pile(run, tmp_path):
    written(tmp_path, f"reveal(hand[opponent] & manor, to=mover)\n{DISCARD}", secret=True)
    before, after = run(PLAY, piped="trade\n").out.split("ann> trade")
    assert "bo: hand" not in before and "bo: hand (4)" in after and "│▒▒▒││A fine manor.│" in after


def test_a_bidder_sees_the_words_on_cards_that_have_no_text(run, tmp_path):
    file = written(tmp_path, 'coins[mover] = choose(3..40, "Bid", optional=true)')
    text = re.sub(r"text: A fine \w+\., cost: \d", "maker: Corvo", Path(file).read_text("utf-8"))
    Path(file).write_text(text, "utf-8")
    out = run(PLAY, piped="trade\nbid 7\n").out
    assert "maker Corvo" in out
    assert moves(tmp_path) == ["trade", "7"]
