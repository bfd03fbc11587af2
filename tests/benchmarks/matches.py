"""The computer's strength: matches with alternating seats, and 95% intervals.

    python tests/benchmarks/matches.py [ROW...] [--games N] [--train S] [--seconds S] [--cpu-time]

A row is an opponent, such as `release`, or an opponent and a game, such as `release:othello`.
`--list` names them. Where a row says so, the computer is first trained, in a cache of its own. It
thinks on one core. A draw counts a half, and a shared win is split. All the rows take many hours.

On a busy machine, `--cpu-time` makes the computer and the release count processor time.
"""

import argparse
import math
import os
import random
import sys
import tempfile
import time
from contextlib import nullcontext
from statistics import fmean, stdev
from typing import NamedTuple

import opponents

import rulewright
from rulewright import analysis
from rulewright.agents import agent, hints, observe
from rulewright.agents.seats import decide


class Match(NamedTuple):
    against: str
    """A function of `opponents`, an agent, or `score` for the computer in every seat."""
    game: str
    seconds: float = 0.1
    trained: bool = True
    players: int | None = 2
    options: dict | None = None


# The other released games for two are played perfectly, or have no choices.
RELEASED = """amazons backgammon battleship breakthrough chess congkak connect-four crazy-eights
dots-and-boxes draughts go gomoku goofspiel hex kalah king-of-the-hill leduc-poker liars-dice
losing-othello nine-mens-morris othello oware pacman pig ultimate-tic-tac-toe"""
NEW = """harbour court banquet duel hamlet gin-rummy yacht shire isle skirmish marches hive tak
quoridor pentominoes"""
MATCHES = [
    *(Match("release", name) for name in RELEASED.split()),
    Match("money", "harbour"),
    Match("money-and-draw", "harbour"),
    Match("stockfish", "chess", 0.2),
    Match("gnugo", "go", 1),
    *(Match("random", name, trained=False, players=None) for name in NEW.split()),
    Match("score", "yacht", players=1),
    Match("score", "fireworks"),
    Match("openspiel", "othello", 0.02, False, options={"blocked": "pass"}),
    Match("openspiel", "connect-four", 0.02, False),
]


def seated(game, spec):
    def begin(seed):
        chooser = agent(spec, seed, cores=1, game=game)
        return lambda state, player: decide(chooser, state, player)

    return begin


def contest(game, seats, seed):
    luck, state = random.Random(seed), game.start()
    while not state.over:
        if (player := state.to_move[0]) == "chance":
            state = state.play(luck.choices(state.moves(), state.weights())[0])
        else:
            state = state.play(seats[player](state, player), player)
    return state


def compile_for(game):
    """A hint waits for the compiler, which is not to be under the clock."""
    state = game.start()
    for _ in range(len(game.players) + 1):  # a game may open with commits, and then take turns
        while state.to_move == ("chance",):
            state = state.play(state.moves()[0])
        if not state.over:
            player = state.to_move[0]
            state = state.play(hints(observe(state, player), "1ms")[0][0], player)


def results(match, game, games):
    """Each game's share of the win; or its score, if there is no opponent."""
    ours, seats = seated(game, f"computer:{match.seconds}s"), len(game.players)
    if match.against == "score":
        for seed in range(games):
            end = contest(game, {player: ours(seed) for player in game.players}, seed)
            yield end.scores[game.players[0]]
        return
    program = getattr(opponents, match.against, None)
    rival = program(game, match.seconds) if program else nullcontext(seated(game, match.against))
    with rival as other:
        for seed in range(games):
            us = game.players[seed % seats]
            lineup = {player: (ours if player == us else other)(seed) for player in game.players}
            paid = contest(game, lineup, seed // seats).payoffs
            best = [player for player in paid if paid[player] == max(paid.values())]
            yield (us in best) / len(best)


def wilson(rate, games):
    middle, z = (rate + 1.92 / games) / (1 + 3.84 / games), 1.96 / (1 + 3.84 / games)
    half = z * math.sqrt(rate * (1 - rate) / games + 0.96 / games**2)
    return f"{rate:.0%} | {abs(middle - half):.0%} to {middle + half:.0%}"


def row(match, games, training, methods):
    game = rulewright.load(match.game, match.options, match.players, engine="native")
    os.environ["XDG_CACHE_HOME"] = os.path.join(training.folder, str(match.trained))
    if match.trained and training.seconds and game not in methods:
        found = analysis.train(game, seconds=training.seconds)
        print(found.text(), file=sys.stderr)
        methods[game] = found.method if found.file else "nothing kept"
    compile_for(game)
    found = list(results(match, game, games))
    mean = fmean(found)
    figure = wilson(mean, games) if match.against != "score" else f"{mean:.1f} | "
    if match.against == "score" and games > 1:
        half = 1.96 * stdev(found) / math.sqrt(games)
        figure += f"{mean - half:.1f} to {mean + half:.1f}"
    method = methods.get(game, "untrained") if match.trained else "untrained"
    cells = match.game, len(game.players), match.against, method, f"{match.seconds} s", games
    print("|", " | ".join(map(str, (*cells, figure))), "|", flush=True)
    return mean


class Training(NamedTuple):
    seconds: float
    folder: str


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("rows", nargs="*")
    parser.add_argument("--games", type=int, default=50, help="in each match")
    parser.add_argument("--train", type=float, default=60, help="seconds; 0 for no training")
    parser.add_argument("--seconds", type=float, help="a move, in place of each row's own")
    parser.add_argument("--cpu-time", action="store_true")
    parser.add_argument("--list", action="store_true")
    given = parser.parse_args()
    named = {f"{match.against}:{match.game}": match for match in MATCHES}
    if given.list:
        parser.exit(message="\n".join(named) + "\n")
    chosen = []
    for word in given.rows or named:
        found = [match for name, match in named.items() if word in (name, match.against)]
        chosen += found or parser.error(f"There is no row {word}. Try --list.")
    if given.cpu_time:
        time.perf_counter = time.process_time
    print("| Game | Players | Against | Training | A move | Games | Score | Interval |")
    print("|---|--:|---|---|--:|--:|--:|--:|", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        training, methods = Training(given.train, folder), {}
        chosen = [match._replace(seconds=given.seconds or match.seconds) for match in chosen]
        scores = [(match, row(match, given.games, training, methods)) for match in chosen]
    if len(released := [score for match, score in scores if match.against == "release"]) > 1:
        print(f"\nAgainst the release, over {len(released)} games: {fmean(released):.0%}.")


if __name__ == "__main__":
    main()
