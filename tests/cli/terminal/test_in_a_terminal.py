"""The table in a real pseudo-terminal of 80 by 24."""

import re

import pytest

from cli.terminal.real_terminal import END, LEFT, RIGHT, UP, Terminal
from loading import game
from rulewright.table import Table
from table.rulesets import FILL, with_clock, written

pytestmark = pytest.mark.slow

CARD = r"\w+[♠♥♦♣]"


def coloured(terminal):
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    return {cell.bg for cell in cells} | {cell.fg for cell in cells} != {"default"}


def test_a_game_is_chosen_played_against_the_computer_and_resumed_after_a_kill():
    with Terminal("play") as terminal:
        terminal.shows("ultimate-tic-tac-toe").asks("game").enter("othello").asks("black")
        assert coloured(terminal) and re.search(r"black \d:\d\d>", terminal.line)
        terminal.enter("a1").shows("Rule must-capture").asks("black")
        terminal.press("d\t").until(lambda: terminal.line.endswith("d3")).enter()
        terminal.shows("White plays").asks("black")
        board = terminal.screen.display[:18]
    with Terminal("resume") as terminal:
        assert terminal.asks("black").screen.display[:18] == board


def test_the_up_arrow_recalls_a_line():
    with Terminal("play", "othello") as terminal:
        terminal.asks("black").enter("why d3").shows("turns to Black").asks("black")
        terminal.press(UP).until(lambda: terminal.line.endswith("why d3"))


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0)])
def test_leaving_keeps_the_game(tmp_path, key, status):
    with Terminal("play", "othello", "--seat=white=human", "--save", tmp_path / "a") as terminal:
        terminal.asks("black").enter("d3 c3").shows("White plays c3").asks("black").press(key)
        assert terminal.status() == status and "rulewright resume" in terminal.text
    assert "Traceback" not in terminal.output and Table.open(tmp_path / "a").ply == 2


def test_arrow_keys_walk_and_enter_takes_the_only_move():
    with Terminal("play", "pacman", "--seed", 3) as terminal:
        terminal.asks("pacman").press(LEFT).shows("now on i10").asks("pacman")
        terminal.press(RIGHT).shows("Rule no-doubling-back").shows("Enter for left")
        terminal.enter().shows("now on h10")


def test_no_colour_and_ascii():
    with Terminal("play", "othello", NO_COLOR="1") as terminal:
        assert not coloured(terminal.asks("black")) and terminal.text.count("*") == 4
    with Terminal("play", "life", PYTHONIOENCODING="ascii") as terminal:
        assert terminal.asks("red").output.isascii() and "?" not in terminal.text


def test_a_clock_forfeits_with_nobody_typing(tmp_path):
    with Terminal("play", written(tmp_path, with_clock("forfeit", 1))) as terminal:
        assert terminal.shows("South wins. [haste]").shows("Play again").enter().status() == 0


def test_a_clock_warns_and_keeps_what_was_being_typed(tmp_path):
    with Terminal(
        "play", written(tmp_path, with_clock("warn", 2)), "--seat=south=human"
    ) as terminal:
        terminal.asks("north").press("a").shows("Be quick. [haste]").asks("north")
        terminal.enter("1").shows("North plays a1")


def test_hands_are_hidden_while_the_keyboard_is_passed():
    seats = ("--seat=blue=human", "--players=2", "--seed=1")
    with Terminal("play", "crazy-eights", *seats) as terminal:
        terminal.shows("Pass the keyboard to red").shows("nobody else")
        assert not re.findall(CARD, terminal.text)
        hand = set(re.findall(CARD, terminal.enter().asks("red").text))
        move = re.search(r"> (?:Enter for )?(\w+)", terminal.shows("red> ").line)[1]
        terminal.enter(move).shows("Pass the keyboard to blue").shows("nobody else")
        assert len(hand) == 8 and not re.findall(CARD, terminal.text)
        assert len(hand & set(re.findall(CARD, terminal.enter().asks("blue").text))) == 1


def test_a_commit_is_not_echoed():
    with Terminal("play", "congkak", "--seat=north=human") as terminal:
        terminal.asks("south").press("6").until(lambda: terminal.line == "south> *").enter()
        terminal.shows("Pass the keyboard to north").shows("nobody else").enter().asks("north")
        assert "South commits a secret move" in terminal.text and "to 6" not in terminal.output


def test_a_replay_steps_with_the_keys(run):
    run("play othello --seat white=human --save a.game", piped="d3 c3 b3")
    with Terminal("replay", "a.game") as terminal:
        terminal.shows("Move 0 of 3").press(RIGHT).shows("Black plays d3")
        terminal.press(END).shows("Move 3 of 3").press(LEFT).shows("White plays c3").press("q")
        assert terminal.status() == 0


def test_an_authors_escapes_do_nothing(tmp_path):
    # A ruleset may hold no escape, but one with no name is called after its file.
    hostile = written(
        tmp_path, FILL.replace("name: Fill", ""), "\x1b]0;owned\a\x1b[31m[red]Fill.yaml"
    )
    with Terminal("play", hostile, NO_COLOR="1") as terminal:
        terminal.asks("north").shows("[red]Fill")
        assert terminal.screen.title == "" and not coloured(terminal)


def test_a_warning_about_the_ruleset_stays_on_the_screen_until_the_first_move(tmp_path):
    file = tmp_path / "doubtful.yaml"
    file.write_text("format: 1\nname: Game # 2\nextends: tic-tac-toe\n")
    with Terminal("play", str(file), "--seat", "o=human") as terminal:
        assert "is read as a comment" in terminal.asks("x").text
        assert "Warning" not in terminal.enter("b2").asks("o").text


def test_arrow_keys_slide_a_board_that_has_outgrown_the_screen(tmp_path):
    table = Table(game("shire"), seats={"red": "human", "blue": "human"}, seed=1)
    for _ in range(40):
        table.run()
        table.play(table.moves(table.to_move[0])[-1], table.to_move[0])
    table.run()
    table.save(tmp_path / "a")
    with Terminal("resume", tmp_path / "a", "--seat=blue=random") as terminal:
        terminal.shows("More").asks("red")
        for key in [UP, LEFT] * 5:
            seen = len(terminal.output)
            terminal.press(key).until(lambda seen=seen: "More" in terminal.output[seen:]).asks(
                "red"
            )
        assert re.search("More [↓→]+ arrow keys", terminal.text)
        terminal.enter("board nowhere").shows("There is no place `nowhere`").asks("red")
        seen = len(terminal.output)
        terminal.enter("board all").asks("red")
        words = re.sub(r"\x1b\[[\d;?]*\w", " ", terminal.output[seen:]).split()
        assert {site.name for site in table.scene("red").board.sites if not site.tile} <= set(words)
