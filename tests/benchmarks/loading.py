"""How long a ruleset takes to load, and how that grows with its size.

python tests/benchmarks/loading.py
"""

import subprocess
import sys
import time
import tracemalloc

import rulewright

COLD = "import time; t = time.perf_counter(); import rulewright; rulewright.load({!r}).start(); "


def cold(name):
    """In a fresh process, imports included."""
    code = COLD.format(name) + "print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def othello(side, more_rules=0):
    (text,) = rulewright.load("othello").sources.values()
    text = text.partition("\nexamples:")[0].replace("8x8", f"{side}x{side}")
    rule = "    extra-{0}: {{text: More., restrict: place, require: count(mine) < {0}}}\n"
    return text + "".join(rule.format(100 + number) for number in range(more_rules))


def cost(text):
    def load():
        return rulewright.load("game.yaml", sources={"game.yaml": text}).start().moves()

    times = []
    for _ in range(3):
        began = time.process_time()
        load()
        times.append(time.process_time() - began)
    tracemalloc.start()
    load()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{min(times):.2f} | {peak / 1e6:.1f}"


def main():
    times = sorted((cold(game.name), game.name) for game in rulewright.bundled())
    (least, quickest), (most, slowest) = times[0], times[-1]
    print(f"From a cold start: {least:.2f} s ({quickest}) to {most:.2f} s ({slowest}).\n")
    print("| Othello with | Seconds | Peak MB |\n|---|--:|--:|")
    for side in (6, 19, 60):
        print(f"| {side * side:,} cells | {cost(othello(side))} |")
    for rules in (10, 100, 1000):
        print(f"| {rules:,} more rules | {cost(othello(8, rules))} |")


if __name__ == "__main__":
    main()
