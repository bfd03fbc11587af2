"""Loading, compiling and random games, beside the last release, in one run.

    python tests/benchmarks/release.py [ROUNDS [GAME...]]

The release is taken from git. Each measure is made in a fresh process, the two versions taking
turns, and the least processor time of the rounds counts.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).parents[2]
RELEASE = "4c2986c"
GAMES = [
    *("othello", "ultimate-tic-tac-toe", "connect-four", "breakthrough", "hex"),
    *("chess", "draughts", "amazons", "go", "oware"),
]
MEASURES = ("Starting and loading", "Loading again", "Compiling", "A random game")


def seconds_for(action):
    began = time.process_time()
    return action(), time.process_time() - began


def measure(name):
    import rulewright

    game, cold = rulewright.load(name, engine="native"), time.process_time()
    again = min(seconds_for(lambda: rulewright.load(name))[1] for _ in range(3))
    from rulewright.simulation import bench

    compiling = seconds_for(lambda: bench(game, 0.001))[1]
    found, playing = seconds_for(lambda: bench(game, 0.5))
    print(json.dumps([cold, again, compiling, playing / found.playouts]))


def measured(root, name):
    environment = {**os.environ, "PYTHONPATH": str(root / "interpreter")}
    command = [sys.executable, __file__, "--measure", name]
    return json.loads(
        subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    )


def main(rounds, games):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        roots, table = (Path(folder), ROOT), {}
        for root in roots:
            subprocess.run(
                [sys.executable, "-m", "compileall", "-q", root / "interpreter"], check=True
            )
        for name in games:
            runs = [[measured(root, name) for root in roots] for _ in range(rounds)]
            then, now = (
                [min(each) for each in zip(*side, strict=True)] for side in zip(*runs, strict=True)
            )
            table[name] = [new / old for old, new in zip(then, now, strict=True)]
    table["Geometric mean"] = list(map(geometric_mean, zip(*table.values(), strict=True)))
    print(f"| Game | {' | '.join(MEASURES)} |\n|---|{'--:|' * len(MEASURES)}")
    for name, ratios in table.items():
        print(f"| {name} | {' | '.join(f'{ratio:.2f}' for ratio in ratios)} |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(sys.argv[2])
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 5, sys.argv[2:] or GAMES)
