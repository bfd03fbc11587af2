"""Uniformly random games a second on one core, beside OpenSpiel looping in C++.

    python tests/benchmarks/speed.py [SECONDS [GAME...]]

Times are the processor's, so that other work on the machine matters less. The last column is the
speed of `random_games` as a share of that of `bench`. Isle's peer needs `pip install catanatron`.
"""

import itertools
import random
import re
import sys
import time
from statistics import fmean, geometric_mean

import pyspiel

import rulewright
from rulewright.compiler.source.bundled import rulesets
from rulewright.simulation import bench, random_games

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
HOBBY_PEERS = {
    "fireworks": ({}, "hanabi(players=3)"),
    "gin-rummy": ({}, "gin_rummy"),
    "hive": ({}, "hive(uses_ladybug=false,uses_mosquito=false,uses_pillbug=false)"),
    "quoridor": ({}, "quoridor"),
    "backgammon": ({}, "backgammon"),
    "isle": ({}, None),
}
BY_PLIES = ("chess", "go", "hive", "quoridor", "isle")
UNMATCHED = ("congkak", "pacman", "life")
ROUNDS = 9


def ours(game):
    """A function that gives games a second and plies a game."""
    bench(game, 0.001)
    seeds = itertools.count()

    def timed(seconds):
        found = bench(game, seconds, next(seeds))
        return found.playouts_per_second, found.plies_per_playout

    return timed


def repeated(play):
    """The same, from a function that plays some games, and gives their number and plies."""
    play()

    def timed(seconds):
        games, plies, began, deadline = 0, 0, time.process_time(), time.monotonic() + seconds
        while not games or time.monotonic() < deadline:
            more, longer = play()
            games, plies = games + more, plies + longer
        return games / (time.process_time() - began), plies / games

    return timed


def recorded(game):
    """`random_games`, in batches of about a fiftieth of a second."""
    count, seeds = int(bench(game, 0.05).playouts_per_second / 50) + 1, itertools.count()
    return repeated(lambda: (count, len(random_games(game.start(), next(seeds), 0, count).moves)))


def openspiel(name):
    game, luck = pyspiel.load_game(name), random.Random(1)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def one():
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, luck.getrandbits(31))
        return 1, len(state.history())

    if game.get_type().reward_model != pyspiel.GameType.RewardModel.TERMINAL:
        return repeated(one)  # its search refuses such a game
    rate, plies = repeated(one)(0.3)
    rollouts = min(int(rate / 100) + 1, 100)
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2, 2, 100, False, 1, False)

    def search():
        """Two simulations, each of whole games. It cannot start from a chance move."""
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(luck.choice(state.legal_actions()))
        bot.mcts_search(state)
        return 2 * rollouts, 2 * rollouts * plies

    return repeated(search)


def catanatron(players):
    from catanatron import Color, Game, RandomPlayer

    def one():
        game = Game([RandomPlayer(colour) for colour in list(Color)[:players]])
        game.play()
        return 1, len(game.state.actions)

    return repeated(one)


def raced(seconds, *entrants):
    """Each one's games a second and plies a game, over rounds in which they take turns."""
    rounds = [[timed(seconds / ROUNDS) for timed in entrants] for _ in range(ROUNDS)]
    return [
        (fmean(rate for rate, _ in each), fmean([p for _, p in each], [r for r, _ in each]))
        for each in zip(*rounds, strict=True)
    ]


def disguised_othello():
    """Othello with the standard library pasted into it, and every name changed."""
    path = rulesets()["othello"]
    files = sorted((path.parent / "lib").glob("*.yaml"))
    library = "".join(file.read_text("utf-8").partition("define:\n")[2] for file in files)
    library = re.sub(r"is_secret\(\w+\)", "false", library)  # only the library may ask that
    text = path.read_text("utf-8").partition("\nexamples:")[0]
    text = re.sub(r"\bmove\(", "shove(", text.replace("\ndefine:\n", f"\ndefine:\n{library}"))
    names = re.findall(r"(?m)^  (\w+)[(:]", library) + re.findall(r"(?m)^    ([\w-]+):$", text)
    names += ["Othello", "black", "white", "disc", "captures", "place", "blocked"]
    words = "|".join(sorted(set(names) - {"move"}, key=len, reverse=True))
    text = re.sub(rf"\b({words})\b", lambda word: "x" + word[0][::-1], text)
    return rulewright.load("it.yaml", {"xdekcolb": "pass"}, None, "native", None, {"it.yaml": text})


def beside_peers(peers, seconds):
    print("| Game | Games a second | Plies a game | Peer: games | plies | Times as fast ", end="")
    print("| `random_games` |\n|---|--:|--:|--:|--:|--:|--:|")
    ratios = []
    for name, (options, peer) in peers.items():
        game = rulewright.load(name, options, engine="native")
        theirs = openspiel(peer) if peer else catanatron(len(game.players))
        found = raced(seconds, ours(game), theirs, recorded(game))
        (rate, plies), (peer_rate, peer_plies), (batched, _) = found
        ratios.append(rate / peer_rate * (plies / peer_plies if name in BY_PLIES else 1))
        print(
            f"| {name} | {rate:,.0f} | {plies:.0f} | {peer_rate:,.0f} | {peer_plies:.0f} "
            f"| {ratios[-1]:.1f}{', in plies' * (name in BY_PLIES)} | {batched / rate:.2f} |",
            flush=True,
        )
    print(f"| Geometric mean | | | | | {geometric_mean(ratios):.1f} | |\n")


def beside_reference(names, seconds):
    print("| Game | Games a second | On the reference engine | Times as fast, in plies |")
    print("|---|--:|--:|--:|")
    for name in names:
        games = (rulewright.load(name, engine=engine) for engine in ("native", "reference"))
        (rate, plies), (slow, slow_plies) = raced(seconds, *map(ours, games))
        print(f"| {name} | {rate:,.0f} | {slow:,.1f} | {rate * plies / (slow * slow_plies):,.0f} |")
    print()


def main(seconds=3, *names):
    seconds, names = float(seconds), names or (*PEERS, *HOBBY_PEERS, *UNMATCHED)
    for peers in PEERS, HOBBY_PEERS:
        if matched := {name: peers[name] for name in names if name in peers}:
            beside_peers(matched, seconds)
    if unmatched := [name for name in names if name not in PEERS | HOBBY_PEERS]:
        beside_reference(unmatched, seconds)
    if "othello" in names:
        plain = rulewright.load("othello", PEERS["othello"][0], engine="native")
        (rate, _), (disguised, _) = raced(seconds, ours(plain), ours(disguised_othello()))
        print(f"Renamed, with the library pasted in, Othello keeps {disguised / rate:.0%}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
