"""The deepest published move counts. The tests check the shallower ones, and give the sources.

python tests/benchmarks/counts.py
"""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from games.chess_positions import chess_at
from loading import game
from rulewright.simulation import perft

# Each has its options, its depth and the count there.
STARTS = {
    "othello": ({"blocked": "pass"}, 10, 24_571_056),
    "ultimate-tic-tac-toe": ({}, 7, 33_782_544),
    "connect-four": ({}, 8, 5_673_234),
    "draughts": ({}, 9, 3_963_680),
    "chess": ({}, 5, 4_865_609),
    "tak": ({"size": 6}, 5, 1_253_506_520),
    "hive": ({}, 6, 12_219_480),
}
POSITIONS = {
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -": (4, 4_085_603),
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -": (5, 674_624),
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -": (4, 422_333),
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -": (4, 2_103_487),
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -": (4, 3_894_594),
}


def holds(label, state, depth, published):
    turns = label in ("draughts", "hive")
    perft(state, 1, turns)
    began = time.process_time()
    found = perft(state, depth, turns)[-1]
    print(f"| {label} | {depth} | {found:,} | {published:,} | {time.process_time() - began:.2f} |")
    return found == published


def main():
    print("| From | Depth | Counted | Published | Seconds |\n|---|--:|--:|--:|--:|")
    results = [
        holds(name, game(name, "native", **options).start(), *expected)
        for name, (options, *expected) in STARTS.items()
    ]
    for fen, expected in POSITIONS.items():
        results.append(holds(f"chess, `{fen[:10]}…`", chess_at(fen, "native"), *expected))
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
