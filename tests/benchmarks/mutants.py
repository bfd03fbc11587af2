"""Spoils many more rulesets than the test suite does: `python tests/benchmarks/mutants.py [COUNT]`.

The first one that neither runs nor is refused at a true place is printed, with its traceback.
"""

import random
import sys
from collections import Counter
from itertools import cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import rulewright
from errors.mutants import mutant_of, outcome, spoilt_drawing
from errors.wrong_types import mistyped

if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 3000
    tallies = {"misspelt": Counter(), "mistyped": Counter(), "drawn": Counter()}
    for seed, game in zip(range(count), cycle(rulewright.bundled())):
        text, luck = mutant_of(game.name, seed)
        for kind, spoilt in (("misspelt", text), ("mistyped", mistyped(random.Random(seed))[0])):
            try:
                tallies[kind][outcome(spoilt, luck, native=True)] += 1
            except BaseException:
                print(spoilt)
                raise
        tallies["drawn"][spoilt_drawing(luck, native=True)] += 1
    for kind, tally in tallies.items():
        print(f"{kind:9}", ", ".join(f"{number} {what}" for what, number in sorted(tally.items())))
