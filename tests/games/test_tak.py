"""Tak against the move counts in the tests of Tiltak (github.com/MortenLohne/tiltak, src/tests)."""

import re

import pytest

import rulewright
from loading import game, played
from rulewright.simulation import perft

GAMES = {
    "": [25, 600, 43_320, 2_999_784],
    "d3 c3 c4 1d3< 1c4- Sc4": [87, 6155, 461_800],
    "c2 c3 d3 b3 c4 1c2+ 1d3< 1b3> 1c4- Cc2 a1 1c2+ a2": [104, 7743, 592_645],
    "c4 c2 d2 c3 b2 d3 1d2+ b3 d2 b4 1c2+ 1b3> 2d3< 1c4- d4 5c3<23 c2 c4 1d4< d3 1d2+ 1c3+ Cc3 "
    "2c4> 1c3< d2 c3 1d2+ 1c3+ 1b4> 2b3>11 3c4-12 d2 c4 b4 c5 1b3> 1c4< 3c3- e5 e2": [
        85,
        11_204,
        956_736,
    ],
}
ENDGAME = (
    "2,2,21S,2,2,2/2,x,222221,2,2,x/1,1,2221C,x,111112C,2S/x,1,2S,x,x,121211212/"
    "1,1,1212S,1S,2,1S/x,x,2,1,21,1"
)
MARKS = {"1S": "△", "2S": "▲", "1C": "◇", "2C": "◆", "1": "○", "2": "●", "x": ".", ",": " "}


def after(moves, engine):
    """The source leaves out the drops where there is only one."""
    whole = (move + move[0] * (move[-1] in "+-<>") for move in moves.split())
    return played(game("tak", engine).start(), whole)


@pytest.mark.parametrize("moves", GAMES)
def test_the_legal_moves_are_as_many_as_published(moves):
    assert len(after(moves, "reference").moves()) == GAMES[moves][0]


@pytest.mark.slow
@pytest.mark.parametrize("moves", GAMES)
def test_deeper_counts(moves):
    assert perft(after(moves, "native"), len(GAMES[moves])) == GAMES[moves]


@pytest.mark.slow
def test_on_a_board_of_six():
    assert perft(game("tak", "native", size=6).start(), 4) == [36, 1260, 132_720, 13_586_048]
    rows = re.sub("[12][SC]?|[x,]", lambda mark: MARKS[mark[0]], ENDGAME).replace("/", " / ")
    text = (
        f"format: 1\nextends: tak\nexamples:\n  e:\n    options: {{size: 6}}\n    position: {rows}"
    )
    endgame = rulewright.load("g.yaml", example="e", sources={"g.yaml": text})
    start = endgame.start()
    # For this position the source counts a game that has ended as one sequence of any length.
    ended = sum(start.play(move).over for move in start.moves())
    assert perft(start, 2) == [140, 21_413 - ended]


def test_a_stack_and_the_reserves_are_drawn():
    scene = after("a1 b1 1b1< Sc3", "reference").scene("white")
    (stack,) = (site for site in scene.board.sites if site.stacked)
    assert (stack.name, [piece.owner for piece in stack.pieces]) == ("a1", ["black", "white"])
    reserves = [{piece.name: piece.count for piece in seat.reserve} for seat in scene.seats]
    assert reserves == [{"flat": 20, "capstone": 1}, {"flat": 19, "capstone": 1}]
