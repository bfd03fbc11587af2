"""Shire with its own tiles and with up to ten times as many: what grows, and how fast.

python tests/benchmarks/tiles.py
"""

import re
import resource
import subprocess
import sys
import time

import rulewright
from rulewright.game.internal import compiled
from rulewright.simulation import random_games

HEADINGS = ("Tiles", "State, bytes", "Load, s", "Compile, s", "A move, µs", "Memory, MB")


def multiplied(times):
    (text,) = rulewright.load("shire").sources.values()
    text = re.sub(r"(?m)^(  \w+ +\| )(\d+)", lambda m: f"{m[1]}{int(m[2]) * times}", text)
    text = text.replace("grows: 72", f"grows: {72 * times}").replace("0..999", "0..9999")
    return text.partition("\nexamples:")[0]


def timed(work):
    began = time.process_time()
    return work(), time.process_time() - began


def measure(times):
    sources = {"large.yaml": multiplied(times)}
    game, loading = timed(lambda: rulewright.load("large.yaml", engine="native", sources=sources))
    _, compiling = timed(lambda: random_games(game.start(), 0, 0, 1))
    games, playing = timed(lambda: random_games(game.start(), 0, 0, max(1000 // times**2, 10)))
    moves = sum(len(each.moves) for each in games)
    size = sum(var.size * var.slot_bytes for var in compiled(game).program.vars)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    figures = f"{loading:.2f} | {compiling:.2f} | {playing / moves * 1e6:.1f} | {memory:.0f}"
    print(f"| {72 * times} | {size:,} | {figures} |")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(int(sys.argv[1]))
    else:
        print(f"| {' | '.join(HEADINGS)} |\n|{'---|' * len(HEADINGS)}", flush=True)
        for times in ("1", "3", "10"):  # each in a process of its own, for its memory
            subprocess.run([sys.executable, __file__, times], check=True)
