"""How `analyse` scales, in wall-clock time through the command itself. Run it on a quiet machine.

python tests/benchmarks/scale.py [GAME... | all]
"""

import json
import subprocess
import sys
import time
from contextlib import suppress

import psutil

import rulewright

FOUNDING = ("othello", "ultimate-tic-tac-toe", "congkak", "pacman", "life")
COMMAND = [sys.executable, "-m", "rulewright"]


def analysed(words):
    """Seconds, and the most megabytes that the command and its workers held at once."""
    began, most = time.perf_counter(), 0
    process = psutil.Popen([*COMMAND, "analyse", *words.split()], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            most = max(most, sum(p.memory_info().rss for p in (process, *process.children())))
        time.sleep(0.05)
    if process.returncode:
        sys.exit(f"`analyse {words}` failed.")
    return time.perf_counter() - began, most / 1e6


def row(measure, found):
    print(f"| {measure} | {found} |", flush=True)


def main(names):
    print("| Measure | Found |\n|---|---|")
    sweep = "othello --agent computer:200 --games 400 --ladder none --workers"
    (one, _), (two, _) = analysed(f"{sweep} 1"), analysed(f"{sweep} 2")
    found = f"{one / two:.2f} times ({one:.1f} s, {two:.1f} s)"
    row("Two workers against one: 400 Othello games at `computer:200`", found)

    bench = json.loads(subprocess.check_output([*COMMAND, "bench", "othello", "--json"]))
    predicted = 1_000_000 / bench["playouts_per_second"] + bench["compile_seconds"]
    for workers, label in (1, "one worker"), (2, "two workers"):
        took, _ = analysed(f"othello --games 1000000 --ladder none --workers {workers}")
        found = f"{took / predicted:.2f} times ({took:.1f} s, {predicted:.1f} s)"
        row(f"A million random Othello games on {label}, against `bench`", found)

    sizes = [analysed(f"othello --games {n} --ladder none")[1] for n in (400_000, 4_000_000)]
    found = " and ".join(f"{size:.0f} MB" for size in sizes)
    row("Memory of all processes, for 400,000 and 4,000,000 games", found)
    for name in names:
        row(f"The default report on `{name}`", f"{analysed(name)[0]:.0f} s")


if __name__ == "__main__":
    everything = [listing.name for listing in rulewright.bundled()]
    main(everything if sys.argv[1:] == ["all"] else sys.argv[1:] or FOUNDING)
