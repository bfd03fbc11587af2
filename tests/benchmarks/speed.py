"""Uniformly random games a second on one core, beside OpenSpiel looping in C++.

python tests/benchmarks/speed.py [SECONDS [GAME...]]
"""

import math
import random
import sys
import time

import pyspiel

import rulewright
from rulewright.simulation import bench

PEERS = {
    "othello": ({"blocked": "pass"}, "othello"),
    "ultimate-tic-tac-toe": ({"tiebreak": "draw"}, "ultimate_tic_tac_toe"),
    "connect-four": ({}, "connect_four"),
    "breakthrough": ({}, "breakthrough"),
    "hex": ({}, "hex(board_size=11)"),
    "chess": ({}, "chess"),
    "draughts": ({}, "checkers"),
    "amazons": ({}, "amazons"),
    "go": ({}, "go(board_size=9)"),
    "oware": ({}, "oware"),
}
BY_PLIES = ("chess", "go")
UNMATCHED = ("congkak", "pacman", "life")
ROLLOUTS = 100


def timed(game, seconds):
    """Games a second of processor time, so that a busy machine matters less."""
    compiling = time.process_time()
    bench(game, 0.001)
    began = time.process_time()
    found = bench(game, seconds)
    rate = found.playouts_per_second * found.seconds / (time.process_time() - began)
    return rate, found.plies_per_playout, began - compiling


def peer_rate(game, seconds):
    """Two simulations make one search, and each plays `ROLLOUTS` whole games."""
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1), 2, 2, 100, False, 1, False
    )
    games, began = 0, time.process_time()
    while time.process_time() - began < seconds:
        bot.mcts_search(game.new_initial_state())
        games += 2 * ROLLOUTS
    return games / (time.process_time() - began)


def peer_plies(game, games=200):
    luck, plies = random.Random(1), 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(luck.choice(state.legal_actions()))
            plies += 1
    return plies / games


def main(seconds=1.5, *names):
    seconds, ratios = float(seconds), []
    print("| Game | Games a second | Plies a game | OpenSpiel's games a second | Times as fast |")
    print("|---|--:|--:|--:|--:|")
    for name, (options, peer_name) in PEERS.items():
        if names and name not in names:
            continue
        rate, plies, _ = timed(rulewright.load(name, options, engine="native"), seconds)
        peer = pyspiel.load_game(peer_name)
        theirs, note = peer_rate(peer, seconds), ""
        ratios.append(rate / theirs)
        if name in BY_PLIES:
            ratios[-1] *= plies / peer_plies(peer)
            note = ", in plies"
        print(f"| {name} | {rate:,.0f} | {plies:.0f} | {theirs:,.0f} | {ratios[-1]:.1f}{note} |")
    if ratios:
        mean = math.prod(ratios) ** (1 / len(ratios))
        print(f"| Geometric mean | | | | {mean:.1f} |")
    print("\n| Game | Games a second | On the reference engine | Times as fast |")
    print("|---|--:|--:|--:|")
    for name in UNMATCHED:
        if not names or name in names:
            rate, plies, _ = timed(rulewright.load(name, engine="native"), seconds)
            slow, slow_plies, _ = timed(rulewright.load(name, engine="reference"), seconds)
            ratio = rate * plies / (slow * slow_plies)
            print(f"| {name} | {rate:,.0f} | {slow:,.1f} | {ratio:,.0f}, in plies |")


if __name__ == "__main__":
    main(*sys.argv[1:])
