"""Compile time, memory, the wait after Ctrl-C, and the reference engine's time for a move.

    python tests/benchmarks/footprint.py

Each figure comes from a fresh process. It reads memory from /proc, so it needs Linux.
"""

import gc
import random
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import rulewright
from rulewright.simulation import bench, random_games

FOUNDING = ("othello", "ultimate-tic-tac-toe", "congkak", "pacman", "life")
PLIES = 1000


def megabytes(which="VmRSS"):
    return int(re.search(rf"{which}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def measured(name):
    """Seconds to compile, peak MB, and the mean and 99th percentile of a reference move in ms."""
    game, began = rulewright.load(name, engine="native"), time.process_time()
    bench(game, 0.001)
    compiling = time.process_time() - began
    bench(game, 0.2)
    peak, start = megabytes("VmHWM"), rulewright.load(name, engine="reference").start()
    state, luck, times = start.play(start.moves()[0]), random.Random(1), []
    for _ in range(PLIES):
        state, began = start if state.over else state, time.process_time()
        state = state.play(luck.choice(state.moves()))
        times.append(1000 * (time.process_time() - began))
    return compiling, peak, sum(times) / PLIES, sorted(times)[PLIES * 99 // 100]


def million_games():
    start, sizes = rulewright.load("othello", engine="native").start(), []
    for first in range(0, 1_000_000, 10_000):
        random_games(start, 1, first, 10_000)
        sizes.append(megabytes())
    return f"| After 100,000 and 1,000,000 games of Othello | {sizes[9]:.0f}, {sizes[-1]:.0f} |"


def freed():
    sizes = []
    for _ in range(50):
        bench(rulewright.load("othello", engine="native"), 0.01)
        gc.collect()
        sizes.append(megabytes())
    return f"| After compiling and dropping it 5 and 50 times | {sizes[4]:.0f}, {sizes[-1]:.0f} |"


def interrupted(after):
    """Seconds from Ctrl-C until the process has gone."""
    command = [sys.executable, "-m", "rulewright", "bench", "chess", "--seconds", "60"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as child:
        time.sleep(after)
        child.send_signal(signal.SIGINT)
        began = time.perf_counter()
        child.wait()
    return time.perf_counter() - began


def main():
    names = [listing.name for listing in rulewright.bundled()]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        found = dict(zip(names, pool.map(measured, names), strict=True))
        memory = [pool.submit(measure).result() for measure in (million_games, freed)]
    worst = [max(names, key=lambda name: found[name][column]) for column in range(4)]
    print("| Game | Seconds to compile | Peak MB | Reference move: mean ms | 99th percentile |")
    print("|---|--:|--:|--:|--:|")
    for name in dict.fromkeys((*FOUNDING, *worst)):
        print("| {} | {:.2f} | {:.0f} | {:.2f} | {:.2f} |".format(name, *found[name]))
    print("\n| Memory | MB |\n|---|--:|", *memory, sep="\n")
    longest = max(interrupted(tenths / 10) for tenths in range(6, 26, 2))
    print(f"\nThe longest of ten waits after Ctrl-C in `bench chess`: {longest:.2f} s.")


if __name__ == "__main__":
    main()
