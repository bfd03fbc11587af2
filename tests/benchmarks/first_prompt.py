"""Waiting at the terminal: the first prompt, a move on the reference engine, and memory.

    python tests/benchmarks/first_prompt.py [GAME]...

The prompt is timed from starting `rulewright play GAME` in a pseudo-terminal, as the least of four
runs, with bytecode cached as pip leaves it. Memory is that process's peak once the computer has
answered a move. A move is listing the legal moves and applying one, over seeded random games.
Needs a Unix system.
"""

import gc
import os
import pty
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time

import rulewright
from rulewright.table import Table

FOUNDING = ["othello", "ultimate-tic-tac-toe", "congkak", "pacman", "life"]
COMMAND = [sys.executable, "-m", "rulewright_cli"]  # what the `rulewright` script runs
PROMPT = b"\x1b[?2004h"  # a prompt opens by turning on bracketed paste


def read_to_prompt(terminal):
    output = b""
    while PROMPT not in output:
        output += os.read(terminal, 1 << 16)


def sit_down(name, moves, folder):
    """Seconds to the first prompt, and peak megabytes after these moves."""
    terminal, other_end = pty.openpty()
    started = time.perf_counter()
    child = subprocess.Popen(
        [*COMMAND, "play", name, "--seed", "1"],
        stdin=other_end,
        stdout=other_end,
        env=os.environ | {"XDG_STATE_HOME": folder, "TERM": "xterm-256color"},
    )
    os.close(other_end)
    read_to_prompt(terminal)
    waited = time.perf_counter() - started
    for move in moves:
        os.write(terminal, f"{move}\r".encode())
        read_to_prompt(terminal)
    child.send_signal(signal.SIGKILL)
    usage = os.wait4(child.pid, 0)[2]
    os.close(terminal)
    return waited, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))


def first_turn(game):
    """The first player's moves, until somebody else must choose."""
    table, moves = Table(game, dict.fromkeys(game.players, "human"), seed=1), []
    table.run()
    while table.to_move[:1] == game.players[:1] and len(moves) < 30:
        moves.append(table.moves(game.players[0])[-1])
        table.play(moves[-1])
        table.run()
    return moves


def move_times(game, plies=1000):
    """The first use of each part of the rules also optimises it."""
    choose, state, times = random.Random(1).choice, game.start(), []
    while len(times) < plies:
        state = game.start() if state.over else state
        started = time.perf_counter()
        state = state.play(choose(state.moves()))
        times.append(1000 * (time.perf_counter() - started))
    return times


def help_time():
    started = time.perf_counter()
    subprocess.run([*COMMAND, "--help"], check=True, capture_output=True)
    return time.perf_counter() - started


def main(names):
    gc.set_threshold(100_000)  # as the command does
    # A child's peak memory starts from its parent's, so every child runs before any game loads.
    turns = subprocess.run(
        [sys.executable, __file__, "--turns", *names], check=True, capture_output=True, text=True
    )
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        runs = {
            name: [sit_down(name, moves, folder) for moves in ([], [], [], turn.split("\t"))]
            for name, turn in zip(names, turns.stdout.splitlines(), strict=True)
        }
        helped = min(help_time() for _ in range(5))
    print("| Game | First prompt | The first move | Later moves: mean | slowest | Peak memory |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in names:
        waits, peaks = zip(*runs[name], strict=True)
        first, *times = move_times(rulewright.load(name, engine="reference"))
        moves = f"{first:.0f} ms | {statistics.mean(times):.2f} ms | {max(times):.1f} ms"
        print(f"| {name} | {min(waits):.2f} s | {moves} | {peaks[-1]:.0f} MB |")
    print(f"\n`rulewright --help`: {helped:.2f} s")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--turns"]:
        for name in sys.argv[2:]:
            print(*first_turn(rulewright.load(name)), sep="\t")
    else:
        main(sys.argv[1:] or FOUNDING)
