"""How long an oversized ruleset takes to be loaded or refused, and in how much memory.

Run `python tests/benchmarks/refusals.py [NAME]...`. Each case has a process of its own, and the
time is that process's CPU time, imports included.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import rulewright
from errors.oversized import EDGES, HUGE

CASES = {
    **{f"{name}, one past": lambda e=edge: e[2](e[1] + 1) for name, edge in EDGES.items()},
    **HUGE,
}
PATIENCE = 15  # seconds


def measure(name):
    resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))
    try:
        sources = {"game.yaml": CASES[name]()}
        rulewright.load("game.yaml", engine="reference", sources=sources).start().moves()
        result = "loads"
    except rulewright.RulesetError as fault:
        result = fault.diagnostics[-1].code
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak >> (20 if sys.platform == "darwin" else 10)
    print(f"{result:18} {time.process_time():5.1f} s {megabytes:5} MB")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        measure(sys.argv[2])
    else:
        for case in sys.argv[1:] or CASES:
            command = [sys.executable, __file__, "--one", case]
            run = subprocess.run(command, capture_output=True, text=True, check=False)
            said = (run.stdout + run.stderr).strip() or f"over {PATIENCE} s"
            print(f"{case:24} {said.splitlines()[-1]}", flush=True)
