"""Waiting on the games with cards, tiles and units: to validate, to sit down, and to compile.

    python tests/benchmarks/hobby.py [GAME]...

Each is the processor time of a fresh process, with bytecode cached as pip leaves it, so a busy
machine changes it little. The first prompt is that of `rulewright play GAME` in a pseudo-terminal.
Compiling is what `bench` needs: listing moves, applying them, and the loop around those.
Needs a Unix system.
"""

import os
import pty
import signal
import subprocess
import sys
import tempfile

GAMES = ["harbour", "court", "banquet", "duel", "hamlet", "fireworks", "gin-rummy", "yacht"]
GAMES += ["shire", "isle", "skirmish", "marches", "hive", "tak", "quoridor", "pentominoes"]
COMMAND = [sys.executable, "-m", "rulewright_cli"]
PROMPT = b"\x1b[?2004h"  # a prompt opens by turning on bracketed paste
COMPILING = """
import sys, rulewright
from rulewright.simulation import bench
print(bench(rulewright.load(sys.argv[1], engine="native"), 0.01).compile_seconds)
"""


def finished(child):
    _, status, usage = os.wait4(child.pid, 0)
    return status, usage.ru_utime + usage.ru_stime


def validating(name):
    child = subprocess.Popen([*COMMAND, "validate", name, "--strict"], stdout=subprocess.DEVNULL)
    status, seconds = finished(child)
    if status:
        print(f"{name} does not validate clean.", file=sys.stderr)
    return seconds


def sitting_down(name):
    terminal, other_end = pty.openpty()
    child = subprocess.Popen(
        [*COMMAND, "play", name, "--seed", "1"], stdin=other_end, stdout=other_end
    )
    os.close(other_end)
    output = b""
    while PROMPT not in output:
        output += os.read(terminal, 1 << 16)
    child.send_signal(signal.SIGKILL)
    seconds = finished(child)[1]
    os.close(terminal)
    return seconds


def compiling(name):
    return float(subprocess.check_output([sys.executable, "-c", COMPILING, name]))


def main(names):
    print("| Game | Validate | First prompt | Compile |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(PYTHONPYCACHEPREFIX=folder, XDG_STATE_HOME=folder, TERM="xterm-256color")
        validating("tic-tac-toe")
        for name in names:
            times = validating(name), min(sitting_down(name) for _ in range(2)), compiling(name)
            cells = (f"{took:.1f} s" for took in times)
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or GAMES)
