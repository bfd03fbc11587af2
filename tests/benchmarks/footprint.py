"""The native engine's compile time and memory. Each figure comes from a fresh process.

    python tests/benchmarks/footprint.py

It reads memory from /proc, so it needs Linux.
"""

import gc
import re
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import rulewright
from rulewright import agents
from rulewright.simulation import bench, random_games


def megabytes(which="VmRSS"):
    return int(re.search(rf"{which}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def compiling(name):
    found = bench(rulewright.load(name, engine="native"), 0.2)
    return f"| {name} | {found.compile_seconds:.2f} | {megabytes('VmHWM'):.0f} |"


def million_games():
    start, sizes = rulewright.load("othello", engine="native").start(), []
    began = time.perf_counter()
    for first in range(0, 1_000_000, 10_000):
        random_games(start, 1, first, 10_000)
        sizes.append(megabytes())
    took = time.perf_counter() - began
    return f"| Othello, after 100,000 and 1,000,000 games ({took:.1f} s) | {sizes[9]:.0f}, {sizes[-1]:.0f} |"


def freed():
    sizes = []
    for _ in range(30):
        bench(rulewright.load("othello", engine="native"), 0.01)
        gc.collect()
        sizes.append(megabytes())
    return (
        f"| After compiling and dropping Othello 5 and 30 times | {sizes[4]:.0f}, {sizes[-1]:.0f} |"
    )


def thinking():
    state, computer = rulewright.load("connect-four").start(), agents.agent("computer:hard")
    for _ in range(3):
        state = state.play(computer.choose(agents.observe(state, state.to_move[0])))
    return f"| Peak over three `hard` moves of Connect Four | {megabytes('VmHWM'):.0f} |"


def main():
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        print("| Game | Seconds to load LLVM and compile | Peak MB in `bench` |\n|---|--:|--:|")
        for row in pool.map(compiling, [listing.name for listing in rulewright.bundled()]):
            print(row)
        print("\n| Memory | MB |\n|---|--:|")
        for measure in million_games, freed, thinking:
            print(pool.submit(measure).result())


if __name__ == "__main__":
    main()
