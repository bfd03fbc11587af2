"""Moves play out step by step, in a real pseudo-terminal of 80 by 24."""

import re

import pytest

from cli.terminal.real_terminal import LEFT, RIGHT, Terminal
from cli.terminal.test_boards import at_random
from loading import game, played
from rulewright.table import Table

pytestmark = pytest.mark.slow

QUICK = "--engine=reference", "--speed=fast"


def saved(folder, state, **seats):
    Table.at(state, dict.fromkeys(state.game.players, "human") | seats, 1).save(folder / "a")
    return folder / "a"


def near_row(picture):
    return [int(count) for count in re.findall(r"\d+", picture.splitlines()[6])]


def test_seeds_drop_hole_by_hole_at_a_speed_that_can_be_changed_or_skipped():
    with Terminal("play", "kalah", "--seat=north=human", *QUICK, "--ascii") as terminal:
        first = near_row(terminal.asks("south").text)
        rows = [near_row(picture) for picture in terminal.watch("1", "north")]
        seeds = first[0]
        for dropped in range(seeds + 1):
            assert [0, *[seeds + 1] * dropped, *first[1 + dropped :]] in rows
        terminal.enter("speed off").shows("The speed is now off.").asks("north")
        assert len(terminal.watch("1", "south")) == 1
        terminal.enter("speed slow").asks("south")
        seen = len(terminal.output)
        terminal.enter("2").until(lambda: terminal.pictures(seen)).press("ru")
        terminal.until(lambda: terminal.line.endswith("> ru"))
        assert len(terminal.pictures(seen)) < seeds and terminal.output.isascii()


def test_a_job_shows_its_salary_the_wheel_turns_the_car_drives_and_a_square_is_read():
    line = "play", "life", "--players=2", "--seat=blue=human", "--seed=1", *QUICK
    with Terminal(*line, NO_COLOR="1") as terminal:
        terminal.asks("red").enter("career").shows("job chef (salary 65,000, bonus 50,000)")
        pictures = terminal.asks("red").enter("job chef").asks("red").watch("spin", "blue")
        pointed = [found[1] for each in pictures if (found := re.search(r"\[(\d+)\]", each))]
        assert set(pointed) == set(map(str, range(1, 11)))
        assert f"Red spins {pointed[-1]}" in terminal.text
        stops = [re.search(r"│(\w+) *[\[(~]RB?[\])~]", each)[1] for each in pictures]
        assert list(dict.fromkeys(stops)) == ["Start", "A1", "A2", "A3", "1"]
        terminal.enter("read 12").shows("12: Quiz champion")


def test_quick_presses_queue_and_power_shows_without_colour(tmp_path):
    file = saved(tmp_path, played(game("pacman").start(), "roll 6 6"))
    with Terminal("resume", file, "--speed=normal", NO_COLOR="1") as terminal:
        assert "{ᗧ}" in terminal.asks("pacman").text
        terminal.press(LEFT * 3).until(lambda: "now on" in terminal.text).press(LEFT * 4).shows(
            "now on c10"
        ).asks("pacman")
        assert "^[" not in terminal.output and Table.open(file).ply == 8
        terminal.enter("flip").asks("pacman").press(RIGHT).shows("now on b10")


def test_the_fourth_card_lies_on_the_table_before_the_trick_is_taken(tmp_path):
    table = Table(game("hearts"), dict.fromkeys(game("hearts").players, "random"), seed=1)
    while sum(len(p.cards) for p in table.scene(None).piles if p.name == "trick") < 3:
        table.accept(table.thinker()())
    (last,) = table.to_move
    file = saved(tmp_path, table.state, **table.seats | {last: "human"})
    with Terminal("resume", file, *QUICK) as terminal:
        pictures = terminal.asks(last).watch(str(table.moves(last)[0]), last)
        tricks = [each.partition(": trick")[2].partition(": hand")[0] for each in pictures]
        assert [len(re.findall("[♠♥♦♣]", trick)) for trick in tricks[:2]] == [4, 0]


def test_a_replay_places_a_disc_and_then_turns_another_in_a_different_tint(tmp_path):
    file = saved(tmp_path, game("othello").start().play("d3"))
    with Terminal("replay", file, "--speed=fast") as terminal:
        seen = len(terminal.shows("Move 0 of 1").output)
        terminal.press(RIGHT).shows("Move 1 of 1")
        assert ["turns to Black" in picture for picture in terminal.pictures(seen)] == [False, True]
        placed, turned, untouched = (terminal.cell(f"{row} │", 16) for row in (3, 4, 5))
        assert placed.fg == turned.fg == untouched.fg
        assert len({placed.bg, turned.bg, untouched.bg}) == 3


def test_a_line_of_mini_boards_is_drawn_and_named(tmp_path):
    games = (at_random(game("ultimate-tic-tac-toe").start(), 81, seed) for seed in range(20))
    end = next(state for state in games if state.ending == "line-of-boards")
    with Terminal("resume", saved(tmp_path, end.previous), *QUICK, NO_COLOR="1") as terminal:
        terminal.asks(end.last[0]).enter(str(end.last[1])).shows("Play again")
        assert len(re.findall("[┗┛]", terminal.text)) >= 4 and "Winning line:" in terminal.text
        assert "mini-board" in terminal.text.partition("Winning line:")[2].splitlines()[0]
        assert terminal.enter().status() == 0
