"""The number of move sequences of each length, against published figures.

Sources: the tests of the Regular Games compiler (Othello, Ultimate Tic-Tac-Toe, Connect Four), Aart
Bik (draughts), the Chess Programming Wiki (chess), and separate programs (Congkak).
"""

from collections import Counter
from functools import cache

import pytest

from games.chess_positions import chess_at
from loading import game
from rulewright.simulation import perft

COUNTS = [
    ("othello", {"blocked": "pass"}, [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]),
    ("ultimate-tic-tac-toe", {}, [81, 720, 6336, 55080, 473256, 4020960]),
    ("tic-tac-toe", {}, [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]),
    ("connect-four", {}, [7, 49, 343, 2401, 16807, 117649, 823536, 5673234]),
    ("chess", {}, [20, 400, 8902, 197281]),
    ("congkak", {}, [7, 49, 266, 1604, 9422, 54688]),
    ("congkak", {"capture": "both"}, [7, 49, 264, 1594, 9448, 54842]),
    ("congkak", {"opening": "in_turn"}, [7, 36, 227, 1378, 8065, 46707]),
    ("congkak", {"opening": "in_turn", "capture": "both"}, [7, 36, 230, 1406, 8295, 48305]),
]
POSITIONS = {
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -": [48, 2039, 97862],
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -": [14, 191, 2812, 43238, 674624],
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -": [6, 264, 9467, 422333],
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -": [44, 1486, 62379],
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -": [46, 2079, 89890],
}


def reached(counts, engine):
    """The reference engine counts as far as is quick."""
    return counts if engine == "native" else [count for count in counts if count < 3100]


@pytest.mark.parametrize(("name", "options", "counts"), COUNTS)
def test_from_the_start(name, options, counts, engine):
    counts = reached(counts, engine)
    assert perft(game(name, engine, **options).start(), len(counts)) == counts


@pytest.mark.parametrize("fen", POSITIONS)
@pytest.mark.slow
def test_tricky_chess_positions(fen, engine):
    counts = reached(POSITIONS[fen], engine)
    assert perft(chess_at(fen, engine), len(counts)) == counts


def test_draughts_in_whole_turns(engine):
    counts = reached([7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680], engine)
    assert perft(game("draughts", engine).start(), len(counts), turns=True) == counts


def test_every_game_of_tic_tac_toe():
    @cache
    def results(state):
        if state.over:
            return Counter([state.winners])
        return sum((results(state.play(move)) for move in state.moves()), Counter())

    assert results(game("tic-tac-toe").start()) == {("x",): 131184, ("o",): 77904, (): 46080}
    assert results.cache_info().currsize == 5478
