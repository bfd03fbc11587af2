"""Uniformly random games a second on one core, beside OpenSpiel looping in C++.

    python tests/benchmarks/speed.py [SECONDS [GAME...]]

Times are the processor's, so that other work on the machine matters less.
"""

import math
import random
import re
import sys
import time

import pyspiel

import rulewright
from rulewright.compiler.source.bundled import rulesets
from rulewright.simulation import bench

PEERS = {
    "othello": ({"blocked": "pass"}, "othello"),
    "ultimate-tic-tac-toe": ({"tiebreak": "draw"}, "ultimate_tic_tac_toe"),
    "connect-four": ({}, "connect_four"),
    "breakthrough": ({}, "breakthrough"),
    "hex": ({}, "hex(board_size=11)"),
    "chess": ({}, "chess"),
    "draughts": ({}, "checkers"),
    "amazons": ({}, "amazons(board_size=10)"),
    "go": ({}, "go(board_size=9)"),
    "oware": ({}, "oware"),
}
BY_PLIES = ("chess", "go")
UNMATCHED = ("congkak", "pacman", "life")
ROLLOUTS = 100
ROUNDS = 3


def ours(game):
    """A function that gives games a second and plies a game."""
    bench(game, 0.001)

    def timed(seconds):
        began = time.process_time()
        found = bench(game, seconds)
        rate = found.playouts_per_second * found.seconds / (time.process_time() - began)
        return rate, found.plies_per_playout

    return timed


def theirs(game):
    """Two simulations make one search, and each plays `ROLLOUTS` whole games."""
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2, 2, 100, False, 1, False)
    luck, plies = random.Random(1), 0
    for _ in range(200):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(luck.choice(state.legal_actions()))
            plies += 1

    def timed(seconds):
        games, began = 0, time.process_time()
        while time.process_time() - began < seconds:
            bot.mcts_search(game.new_initial_state())
            games += 2 * ROLLOUTS
        return games / (time.process_time() - began), plies / 200

    return timed


def raced(seconds, *entrants):
    """The middle result of each, from rounds in which they take turns."""
    rounds = [[timed(seconds / ROUNDS) for timed in entrants] for _ in range(ROUNDS)]
    return [sorted(results)[ROUNDS // 2] for results in zip(*rounds, strict=True)]


def disguised_othello():
    """Othello with the standard library pasted into it, and every name changed."""
    path = rulesets()["othello"]
    files = sorted((path.parent / "lib").glob("*.yaml"))
    library = "".join(file.read_text("utf-8").partition("define:\n")[2] for file in files)
    text = path.read_text("utf-8").partition("\nexamples:")[0]
    text = re.sub(r"\bmove\(", "shove(", text.replace("\ndefine:\n", f"\ndefine:\n{library}"))
    names = re.findall(r"(?m)^  (\w+)[(:]", library) + re.findall(r"(?m)^    ([\w-]+):$", text)
    names += ["Othello", "black", "white", "disc", "captures", "place", "blocked"]
    words = "|".join(sorted(set(names) - {"move"}, key=len, reverse=True))
    text = re.sub(rf"\b({words})\b", lambda word: "x" + word[0][::-1], text)
    return rulewright.load("it.yaml", {"xdekcolb": "pass"}, None, "native", None, {"it.yaml": text})


def beside_openspiel(names, seconds):
    print("| Game | Games a second | Plies a game | OpenSpiel: games | plies | Times as fast |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios = []
    for name in names:
        options, peer = PEERS[name]
        game = rulewright.load(name, options, engine="native")
        found = raced(seconds, ours(game), theirs(pyspiel.load_game(peer)))
        (rate, plies), (peer_rate, peer_plies) = found
        ratios.append(rate / peer_rate * (plies / peer_plies if name in BY_PLIES else 1))
        print(
            f"| {name} | {rate:,.0f} | {plies:.0f} | {peer_rate:,.0f} | {peer_plies:.0f} "
            f"| {ratios[-1]:.1f}{', in plies' * (name in BY_PLIES)} |"
        )
    print(f"| Geometric mean | | | | | {math.prod(ratios) ** (1 / len(ratios)):.1f} |\n")


def beside_reference(names, seconds):
    print("| Game | Games a second | On the reference engine | Times as fast, in plies |")
    print("|---|--:|--:|--:|")
    for name in names:
        games = (rulewright.load(name, engine=engine) for engine in ("native", "reference"))
        (rate, plies), (slow, slow_plies) = raced(seconds, *map(ours, games))
        print(f"| {name} | {rate:,.0f} | {slow:,.1f} | {rate * plies / (slow * slow_plies):,.0f} |")
    print()


def main(seconds=3, *names):
    seconds, names = float(seconds), names or (*PEERS, *UNMATCHED)
    if matched := [name for name in names if name in PEERS]:
        beside_openspiel(matched, seconds)
    if unmatched := [name for name in names if name not in PEERS]:
        beside_reference(unmatched, seconds)
    if "othello" in names:
        plain = rulewright.load("othello", PEERS["othello"][0], engine="native")
        (rate, _), (disguised, _) = raced(seconds, ours(plain), ours(disguised_othello()))
        print(f"Renamed, with the library pasted in, Othello keeps {disguised / rate:.0%}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
