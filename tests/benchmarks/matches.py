"""The computer's strength: matches with alternating seats, and 95% Wilson intervals.

    python tests/benchmarks/matches.py [SECONDS_A_MATCH [GAME...]]

Each match plays whole rounds of seats until its time is up; more time narrows the intervals. A draw
counts a half, and a shared win is split. Both sides think on one core, and each core runs a match.
By default it takes about seven minutes on two cores.
"""

import math
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pyspiel

import rulewright
from rulewright.agents import agent
from rulewright.runtime.kernels.threads import cores

sys.path.insert(0, str(Path(__file__).parents[1]))
from playing import contest

EQUAL_TIME = 0.02
PEER = "OpenSpiel's MCTS, equal time"


class Match(NamedTuple):
    game: str
    against: str
    target: str
    seconds: float = 0.1
    options: dict | None = None
    share: float = 1.0
    """Of the time for a match."""


MATCHES = [
    Match("life", "random", "clearly over 25%", share=2),  # it is mostly luck
    Match("othello", PEER, "75%", EQUAL_TIME, {"blocked": "pass"}),
    Match("connect-four", PEER, "75%", EQUAL_TIME),
    Match("othello", "random", "95%"),
    Match("ultimate-tic-tac-toe", "random", "95%"),
    Match("congkak", "random", "95%"),
    Match("pacman", "random", "95%"),
    Match("tic-tac-toe", "random", "none lost", share=0.25),
    Match("tic-tac-toe", "computer:0.1s", "none lost", share=0.25),
]


def othello_action(text):
    return 64 if text == "pass" else "abcdefgh".index(text[0]) + 8 * (int(text[1]) - 1)


PEERS = {
    "othello": ("othello", othello_action),
    "connect-four": ("connect_four", lambda text: int(text) - 1),
}


class Peer:
    """OpenSpiel's C++ search, with its solver on and the settings of its own example."""

    def __init__(self, name, seed):
        self.game, self.action = pyspiel.load_game(PEERS[name][0]), PEERS[name][1]
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        self.bot = pyspiel.MCTSBot(
            self.game, rollouts, 2, 10**9, 1000, True, seed, False, max_wall_clock_time=EQUAL_TIME
        )

    def choose(self, observation):
        state = self.game.new_initial_state()
        for _, move in observation.sample(0).history:
            state.apply_action(self.action(str(move)))
        moves = {self.action(str(move)): move for move in observation.moves}
        assert sorted(moves) == state.legal_actions()
        return moves[self.bot.step(state)] if len(moves) > 1 else observation.moves[0]


def played(match, seconds):
    game = rulewright.load(match.game, match.options, engine="native")
    contest(game, dict.fromkeys(game.players, agent("computer:1")), 0)  # compiles the search
    results, began = [], time.perf_counter()
    for seed in count():
        ours = game.players[seed % len(game.players)]
        if results and ours == game.players[0] and time.perf_counter() - began > seconds:
            break
        seats = {
            player: Peer(match.game, seed)
            if match.against == PEER
            else agent(match.against, seed, number=place, cores=1)
            for place, player in enumerate(game.players)
        }
        seats[ours] = agent(f"computer:{match.seconds}s", seed, cores=1)
        winners = contest(game, seats, seed).winners
        results.append((ours in winners) / len(winners) if winners else 0.5)
    games, rate = len(results), sum(results) / len(results)
    middle, z = (rate + 1.92 / games) / (1 + 3.84 / games), 1.96 / (1 + 3.84 / games)
    half = z * math.sqrt(rate * (1 - rate) / games + 0.96 / games**2)
    return (
        f"| {match.game} | {match.seconds} s | {match.against} | {games} | {results.count(0)} "
        f"| {rate:.0%} | {abs(middle - half):.0%} to {middle + half:.0%} | {match.target} |"
    )


def main(seconds=100, *names):
    matches = [match for match in MATCHES if not names or match.game in names]
    print("| Game | Time a move | Against | Games | Lost | Score | Interval | Target |")
    print("|---|---|---|--:|--:|--:|--:|---|", flush=True)
    with ProcessPoolExecutor(cores()) as pool:
        for row in pool.map(played, matches, [float(seconds) * m.share for m in matches]):
            print(row, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
