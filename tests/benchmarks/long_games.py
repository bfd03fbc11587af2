"""Whether a move costs the same however long the game is, through `play --save` itself.

python tests/benchmarks/long_games.py
"""

import contextlib
import os
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from rulewright.table import Table
from rulewright_cli.app import main as command

RULES = """format: 1
name: Counting
players: [north, south]
ply_limit: 10000
state:
  total: {per: player, start: 0%s}
rules:
  constitutive:
    adding:
      text: Add one or two.
      move: add(step in 1..2)
      do: total[mover] += step
    ending:
      text: A total below zero would win.
      end: total[mover] < 0
      winner: mover
"""
GAMES = {"Nothing hidden": RULES % "", "With a secret": RULES % ", seen_by: owner"}
CLOCKS = {"Processor": time.process_time, "Wall": time.perf_counter}


def times(text):
    """By ply, the reading of each clock."""
    readings, accept = {}, Table.accept

    def timed(table, decision):
        readings[table.ply] = [clock() for clock in CLOCKS.values()]
        return accept(table, decision)

    with tempfile.TemporaryDirectory() as folder, open(os.devnull, "w") as nowhere:
        ruleset, save = Path(folder, "counting.yaml"), Path(folder, "long.game")
        ruleset.write_text(text)
        seats = ["--seat", "north=random", "--seat", "south=random", "--engine", "reference"]
        with patch.object(Table, "accept", timed), contextlib.redirect_stdout(nowhere):
            status = command(["play", str(ruleset), "--save", str(save), *seats])
        if status or Table.open(save).ply != 10_000:
            sys.exit("The game was not played to its end.")
    return readings


def main():
    print("| Game | Clock | 10,000 plies | Against the first 1,000 | Last 1,000 against third |")
    print("|---|---|--:|--:|--:|")
    for name, text in GAMES.items():
        readings = times(text)
        for place, clock in enumerate(CLOCKS):
            at = {ply: reading[place] for ply, reading in readings.items()}
            whole, first = at[9999] - at[0], at[1000] - at[0]
            late = (at[9999] - at[8999]) / (at[3000] - at[2000])
            print(f"| {name} | {clock} | {whole:.1f} s | {whole / first:.1f} | {late:.2f} |")


if __name__ == "__main__":
    main()
