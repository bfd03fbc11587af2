"""The computer's strength: matches with alternating seats, and 95% Wilson intervals.

    python tests/benchmarks/matches.py [SECONDS_A_MATCH [GAME...]]

Each match plays whole rounds of seats until its time is up; more time narrows the intervals.
A draw counts a half. Both sides think on one core.
"""

import math
import sys
import time
from itertools import count

import pyspiel

import rulewright
from rulewright.agents import agent, observe

AGAINST_RANDOM = ("othello", "ultimate-tic-tac-toe", "congkak", "pacman", "life")
EQUAL_TIME = 0.02


class Peer:
    """OpenSpiel's C++ search, with its solver on and the settings of its own example."""

    def __init__(self, name, action, seed):
        self.game, self.action = pyspiel.load_game(name), action
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        self.bot = pyspiel.MCTSBot(
            self.game, rollouts, 2, 10**9, 1000, True, seed, False, max_wall_clock_time=EQUAL_TIME
        )

    def choose(self, observation):
        state = self.game.new_initial_state()
        for _, move in observation.sample(0).history:
            state.apply_action(self.action(str(move)))
        wanted = self.bot.step(state) if len(observation.moves) > 1 else state.legal_actions()[0]
        return next(move for move in observation.moves if self.action(str(move)) == wanted)


def othello_action(text):
    return 64 if text == "pass" else "abcdefgh".index(text[0]) + 8 * (int(text[1]) - 1)


def play(game, seats, seed):
    state = game.start()
    while not state.over:
        player = state.to_move[0]
        if player == "chance":
            state = state.play(state.moves()[rulewright.luck(seed, 0, state.ply, state.weights())])
        else:
            state = state.play(seats[player].choose(observe(state, player)), player)
    return state


def match(game, strength, against, rival, seconds):
    agent("computer:100").choose(observe(*first_choice(game)))  # compiles the search
    results, began = [], time.perf_counter()
    for seed in count():
        ours = game.players[seed % len(game.players)]
        if ours == game.players[0] and time.perf_counter() - began > seconds:
            break
        seats = {player: rival(seed * 16 + place) for place, player in enumerate(game.players)}
        seats[ours] = agent(f"computer:{strength}", seed, cores=1)
        winners = play(game, seats, seed).winners
        results.append((ours in winners) / len(winners) if winners else 0.5)
    games, rate = len(results), sum(results) / len(results)
    middle, z = (rate + 1.92 / games) / (1 + 3.84 / games), 1.96 / (1 + 3.84 / games)
    half = z * math.sqrt(rate * (1 - rate) / games + 0.96 / games**2)
    print(
        f"| {game.name} | {strength} | {against} | {games} | {results.count(0)} | {rate:.0%} "
        f"| {middle - half:.0%} to {middle + half:.0%} |",
        flush=True,
    )


def first_choice(game):
    state = game.start()
    while len(state.moves()) == 1 or state.to_move == ("chance",):
        state = state.play(state.moves()[0])
    return state, state.to_move[0]


def main(seconds=12, *names):
    def at_random(seed):
        return agent("random", seed)

    def column(text):
        return int(text) - 1

    peer, equal = "OpenSpiel, equal time", f"{EQUAL_TIME}s"
    matches = [
        ("tic-tac-toe", {}, "0.1s", "random", at_random),
        ("tic-tac-toe", {}, "0.1s", "itself", lambda seed: agent("computer:0.1s", seed, cores=1)),
        *((name, {}, "0.1s", "random", at_random) for name in AGAINST_RANDOM),
        ("othello", {"blocked": "pass"}, equal, peer, lambda s: Peer("othello", othello_action, s)),
        ("connect-four", {}, equal, peer, lambda seed: Peer("connect_four", column, seed)),
    ]
    print("| Game | Time a move | Against | Games | Lost | Score | Interval |")
    print("|---|---|---|--:|--:|--:|--:|")
    for name, options, *rest in matches:
        if not names or name in names:
            match(rulewright.load(name, options), *rest, float(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
